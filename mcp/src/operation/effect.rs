//! What an operation may change. Its annotations, its dispatcher and `--read-only` go by this.

/// Give the strongest effect that any of its arguments can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effect {
    /// It reads snapshots, notes or files.
    Reads,
    /// It changes only what the running server holds, such as a task.
    ChangesServer,
    /// It writes onecarta's own data: snapshots, notes or saved logins.
    WritesStore,
    /// It writes a file that the caller names, such as a pack or a report.
    WritesFiles,
    /// It changes a configuration's sources.
    WritesSources,
    /// It looks at an infobase or at a client, and changes nothing there.
    ReadsBase,
    /// It looks at a client, and writes what it sees to files.
    RecordsClient,
    /// It acts in a client. The session judges each action against the snapshot.
    DrivesClient,
    /// It changes an infobase, or may.
    ChangesBase,
}

/// The tools of the `compact` profile. Clients can trust or gate each as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dispatcher {
    Read,
    Write,
    LiveRead,
    LiveWrite,
}

impl Effect {
    pub(crate) fn dispatcher(self) -> Dispatcher {
        match self {
            Effect::Reads => Dispatcher::Read,
            Effect::ChangesServer
            | Effect::WritesStore
            | Effect::WritesFiles
            | Effect::WritesSources => Dispatcher::Write,
            Effect::ReadsBase => Dispatcher::LiveRead,
            Effect::RecordsClient | Effect::DrivesClient | Effect::ChangesBase => {
                Dispatcher::LiveWrite
            }
        }
    }

    pub(crate) fn only_reads(self) -> bool {
        matches!(self, Effect::Reads | Effect::ReadsBase)
    }

    pub(crate) fn reaches_1c(self) -> bool {
        matches!(
            self.dispatcher(),
            Dispatcher::LiveRead | Dispatcher::LiveWrite
        )
    }

    /// `--read-only` protects the user's sources and bases. Snapshots, notes and reports are still
    /// written, since looking at a configuration needs them.
    pub(crate) fn is_refused_when_read_only(self) -> bool {
        matches!(self, Effect::WritesSources | Effect::ChangesBase)
    }

    pub(crate) fn describe(self) -> &'static str {
        match self {
            Effect::Reads => "reads",
            Effect::ChangesServer => "changes the server's state",
            Effect::WritesStore => "writes onecarta's own data",
            Effect::WritesFiles => "writes files",
            Effect::WritesSources => "writes sources",
            Effect::ReadsBase => "reads from 1C",
            Effect::RecordsClient => "reads from 1C and writes files",
            Effect::DrivesClient => "acts in a 1C client",
            Effect::ChangesBase => "changes a base",
        }
    }
}

impl Dispatcher {
    pub fn name(self) -> &'static str {
        match self {
            Dispatcher::Read => "onecarta_read",
            Dispatcher::Write => "onecarta_write",
            Dispatcher::LiveRead => "onecarta_live_read",
            Dispatcher::LiveWrite => "onecarta_live_write",
        }
    }
}
