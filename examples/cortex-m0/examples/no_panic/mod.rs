//! Nothing defines the function called here, so a program links only if nothing in it can panic.

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        safe fn the_firmware_can_panic() -> !;
    }
    the_firmware_can_panic()
}
