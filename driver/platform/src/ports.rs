//! Free ports for programs that bind them later.

use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream, UdpSocket};
use std::time::Duration;

use onecarta_query::{Code, Failure, Result};

/// How often a program is started again when a port that was free is taken before it binds it.
pub const PORT_ATTEMPTS: usize = 3;
/// Hyper-V reserves whole ranges, so the search may go far.
const SEARCHED: u16 = 20_000;
const CONNECT_TIMEOUT: Duration = Duration::from_millis(200);

/// Consecutive TCP ports. The UDP ports of the same numbers are held meanwhile, which keeps any
/// other onecarta off them.
pub struct Ports {
    pub first: u16,
    _held: Vec<UdpSocket>,
}

fn hold(port: u16) -> Option<UdpSocket> {
    let held = UdpSocket::bind((Ipv4Addr::LOCALHOST, port)).ok()?;
    // On Windows either address can be bound while the other is taken.
    [Ipv4Addr::LOCALHOST, Ipv4Addr::UNSPECIFIED]
        .into_iter()
        .all(|address| TcpListener::bind((address, port)).is_ok())
        .then_some(held)
}

impl Ports {
    pub fn reserve(from: u16, count: u16) -> Result<Ports> {
        let block = |first: u16| {
            Some(Ports {
                first,
                _held: (first..first.checked_add(count)?)
                    .map(hold)
                    .collect::<Option<_>>()?,
            })
        };
        let none = || {
            Failure::new(
                Code::Unavailable,
                format!("there are no free ports from {from} on; stop some programs"),
            )
        };
        (from..from.saturating_add(SEARCHED))
            .find_map(block)
            .ok_or_else(none)
    }
}

pub fn is_open(port: u16) -> bool {
    TcpStream::connect_timeout(
        &SocketAddr::from((Ipv4Addr::LOCALHOST, port)),
        CONNECT_TIMEOUT,
    )
    .is_ok()
}
