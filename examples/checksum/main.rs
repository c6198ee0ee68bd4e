//! The host's checksums, which the devices must print too.

mod fold;

fn main() {
    println!("answers {:08x}", fold::checksum(usize::MAX, pots::solve));
    // The length and the first operation determine a plan.
    println!("plans {:08x}", fold::checksum(1, pots::solve));
    println!("positions {:08x}", fold::positions_checksum(|it| it.hint().zip(it.steps_left())));
}
