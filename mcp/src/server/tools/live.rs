//! The `live` group: questions to a published base.

use onecarta_driver::launch::Access;
use onecarta_driver::live::{Connection, DataEventLog, DataInfo, DataQuery, Live, Question};
use onecarta_driver::secret::Login;
use onecarta_query::{Code, Result};

use crate::render::Render;
use crate::server::tool::{Call, Reply, Risk, Shared, Tool};

pub const GROUP: &str = "live";

pub fn tools() -> Vec<Tool> {
    vec![tool::<DataQuery>(true), tool::<DataEventLog>(true), tool::<DataInfo>(false)]
}

fn tool<Q: Question<Output: Render>>(validate: bool) -> Tool {
    Tool::new::<Q, Live<Q::Output>, _>(
        Q::NAME,
        (GROUP, Risk::LiveRead, Shared { snapshot: true, validate, ..Shared::NOTHING }),
        ask,
    )
}

/// Against the snapshot that is asked for, else the one remembered for that base, else the server's own.
fn ask<Q: Question<Output: Render>>(asked: Q, call: &Call) -> Result<Reply> {
    let (library, saved) = (&call.server.library, call.server.ui.credentials(&call.client.account));
    let access =
        Access::find(&asked.place().base_url, Login::default(), saved.as_ref(), &|path| library.folders.check_read(path))?;
    let name = call.snapshot.clone().or(crate::infobase::remembered(&library.store, &access.target)?);
    let snapshot = match library.read(name.as_deref(), &call.work, |snapshot| Ok(snapshot.opener()()?)) {
        Err(failure) if failure.code == Code::NoSnapshot && name.is_none() => None,
        opened => Some(opened?),
    };
    let mut connection = Connection::open(access, asked.place().patience())?;
    Ok(Reply::new(&asked.ask(&mut connection, snapshot.as_ref(), call.validates)?))
}
