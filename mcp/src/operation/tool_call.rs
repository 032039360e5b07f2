//! What a tool is given: a call, with its client and the server's state.

use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;

use onecarta_deploy::bases::Bases;
use onecarta_driver::session::Caller;
use onecarta_driver::tree::Shelf;
use onecarta_indexer::Progress;
use onecarta_indexer::store::Snapshot;
use onecarta_platform::credentials::Credentials;
use onecarta_platform::secret::Login;
use onecarta_platform::{Access, digest};
use onecarta_query::{Code, Failure, Result};

use super::call::{Call, Origin};
use crate::outcome::JsonObject;
use crate::state::{Client, State, UiSession, Work};

/// A [`Call`] over MCP.
#[derive(Clone)]
pub struct ToolCall {
    pub(super) call: Call,
    pub(crate) state: Arc<State>,
    pub(crate) client: Client,
    pub(crate) work: Arc<Work>,
    pub(crate) offset: usize,
    pub(crate) session_id: Option<String>,
    pub(crate) validates: bool,
    /// Those of a call in a UI session as they were given, for a recording.
    pub(crate) arguments: JsonObject,
}

impl Deref for ToolCall {
    type Target = Call;

    fn deref(&self) -> &Call {
        &self.call
    }
}

impl ToolCall {
    pub(crate) fn new(state: Arc<State>, client: Client) -> ToolCall {
        let work = Arc::new(Work::default());
        let origin = Origin::Tool {
            state: state.clone(),
            work: work.clone(),
            account: client.account.clone(),
        };
        ToolCall {
            call: Call {
                snapshot: None,
                origin,
            },
            state,
            client,
            work,
            offset: 0,
            session_id: None,
            validates: true,
            arguments: JsonObject::new(),
        }
    }

    pub(super) fn with_work(mut self, work: Arc<Work>) -> ToolCall {
        self.call.origin = Origin::Tool {
            state: self.state.clone(),
            work: work.clone(),
            account: self.client.account.clone(),
        };
        ToolCall { work, ..self }
    }

    pub(crate) fn account(&self) -> &str {
        &self.client.account
    }

    /// Like `read`, for a snapshot that the `snapshot` argument does not name.
    pub(crate) fn read_named<T>(
        &self,
        name: Option<&str>,
        read: impl FnOnce(&Snapshot) -> Result<T>,
    ) -> Result<T> {
        self.state.library.read(name, &self.work, read)
    }

    pub(crate) fn own_snapshot_named(&self, name: Option<&str>) -> Result<Snapshot> {
        self.read_named(name, |snapshot| Ok(snapshot.opener()()?))
    }

    /// The account's saved logins. `None` if the operator has turned them off.
    pub(crate) fn credentials(&self) -> Option<Credentials> {
        self.state.sessions.credentials(self.account())
    }

    /// A base to open with the platform's programs, with the logins that this account has for it.
    pub(crate) fn base_to_open(&self, address: &str, login: Login) -> Result<Access> {
        // Opening a file base writes to it.
        let check_folder = |folder: &Path| {
            let message = "over HTTP, a file base must be in a folder that the server's operator \
                           has allowed with --allow-dir";
            let checked = self.state.library.folders.check_write(folder);
            checked.map_err(|_| Failure::new(Code::Refused, message))
        };
        let Some(base) = Bases::look_up(self.store(), address)? else {
            return Access::find(address, login, self.credentials().as_ref(), &check_folder);
        };
        let user = if login.user.is_empty() {
            base.user
        } else {
            login.user
        };
        Access::find(
            &base.connection,
            Login { user, ..login },
            self.credentials().as_ref(),
            &check_folder,
        )
    }

    /// For the functions that parse a base's address, which may name a folder.
    pub(crate) fn check_base_folder(&self, folder: &Path) -> Result<()> {
        self.state.library.folders.check_read(folder)
    }

    pub(crate) fn ui_session_id(&self) -> Result<String> {
        self.state
            .sessions
            .id(self.session_id.as_deref(), &self.client)
    }

    pub(crate) fn ui_session(&self) -> Result<Arc<UiSession>> {
        let id = self.ui_session_id()?;
        let sessions = &self.state.sessions;
        sessions.find(self.account(), &id).ok_or_else(|| {
            let message = format!(
                "there is no UI session {id}; call start_session, with base_url \"rehearsal:\" to \
                 work without 1C"
            );
            Failure::new(Code::Unavailable, message).suggesting(sessions.ids(self.account()))
        })
    }

    /// Where this account's large UI trees are stored.
    pub(crate) fn shelf(&self, session_id: &str) -> Shelf {
        let folder = self
            .store()
            .folder()
            .join("ui-trees")
            .join(digest(self.account()));
        Shelf {
            folder,
            session_id: session_id.to_owned(),
        }
    }
}

impl Caller for ToolCall {
    fn is_cancelled(&self) -> bool {
        self.work.is_cancelled()
    }

    fn waiting(&self, what: &str) {
        self.work.begin(what, 0);
    }

    fn check_write(&self, file: &Path) -> Result<()> {
        self.state.library.folders.check_write(file)
    }
}
