//! The host's checksums, which the devices must print too.

mod fold;

fn main() {
    println!("answers {:08x}", fold::checksum(pots::solve));
    println!("positions {:08x}", fold::positions_checksum(|it| it.hint().zip(it.steps_left())));
}
