//! For tests that open a window in their own process. macOS allows that only on the main thread, where no test runs.

use fyrox::event_loop::EventLoop;
use tests::Isolated;

/// As [`alone`](crate::support::alone), with a display.
pub fn alone_on_screen(body: impl FnOnce()) {
    crate::support::isolate(Isolated::on_screen(), body);
}

/// Tests do not run on the main thread.
pub fn event_loop() -> EventLoop<()> {
    let mut builder = EventLoop::builder();
    #[cfg(target_os = "linux")]
    fyrox::platform::x11::EventLoopBuilderExtX11::with_any_thread(&mut builder, true);
    #[cfg(windows)]
    fyrox::platform::windows::EventLoopBuilderExtWindows::with_any_thread(&mut builder, true);
    builder.build().unwrap()
}
