//! A warden's life: take an order, start the child, watch it, report, and again.

use std::io;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::path::Path;

use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGTERM};

use super::protocol::{self, Report};
use super::start::start;
use super::system;
use super::watch::{Alarms, Watch};
use crate::run::{Sandbox, scratch};

/// Serves the socket on standard input until it closes, and gives the exit status.
pub(super) fn serve(work: &Path, sandbox: &Sandbox) -> i32 {
    system::close_inherited_descriptors();
    let Ok(socket) = io::stdin()
        .as_fd()
        .try_clone_to_owned()
        .map(UnixStream::from)
    else {
        return 2;
    };
    if let Err(cause) = take_orders(&socket, work, sandbox) {
        let _ = protocol::send_report(&socket, Report::Failed(cause.to_string()));
    }
    if let Some(root) = work.parent() {
        let _ = scratch::remove(root);
    }
    0
}

fn take_orders(socket: &UnixStream, work: &Path, sandbox: &Sandbox) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    {
        rustix::thread::set_name(c"warden")?;
        // Orphaned grandchildren come here, to be counted and ended.
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
    }
    let (child_ended, told_to_stop) = (
        listen_for(&[SIGCHLD])?,
        listen_for(&[SIGTERM, SIGINT, SIGHUP])?,
    );
    let alarms = Alarms {
        banrye: socket,
        child_ended: &child_ended,
        told_to_stop: &told_to_stop,
    };
    let confinement = sandbox.prepare()?;
    while alarms.order_is_next()? {
        let order = match protocol::receive_order(socket) {
            Err(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => break,
            order => order?,
        };
        let limits = order.launch.limits;
        let report = match start(order, work, &confinement) {
            Ok(started) => {
                let id = started.id.as_raw_pid().unsigned_abs();
                let watch = Watch::new(started, limits, sandbox.is_on().then_some(work));
                protocol::send_report(socket, Report::Started(id))?;
                Report::Ended(watch.until_ended(&alarms)?)
            }
            Err(cause) => Report::Failed(cause.to_string()),
        };
        protocol::send_report(socket, report)?;
    }
    Ok(())
}

/// A socket that turns readable when one of the signals arrives.
fn listen_for(signals: &[i32]) -> io::Result<UnixStream> {
    let (reader, writer) = UnixStream::pair()?;
    reader.set_nonblocking(true)?;
    for &signal in signals {
        signal_hook::low_level::pipe::register(signal, writer.try_clone()?)?;
    }
    Ok(reader)
}
