//! The three things to ask a live base. Each is checked against the snapshot before anything is
//! sent.

use std::collections::BTreeMap;
use std::time::Duration;

use onecarta_indexer::model::name::{nearest, same};
use onecarta_indexer::model::{Script, Type};
use onecarta_indexer::resolve::query::check;
use onecarta_indexer::resolve::{Metadata, MetadataExt};
use onecarta_indexer::store::Snapshot;
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::parameters::{Argument, converted, date};
use super::{BaseInfo, Connection, Events, Live, Rows};
use crate::actions::Json;

const MOST_ROWS: u32 = 1000;

#[derive(Deserialize, JsonSchema)]
pub struct Place {
    /// A published base's address, or its saved title
    pub base_url: String,
    /// Seconds to wait
    #[serde(default = "usual::<60>")]
    pub timeout: u32,
}

fn usual<const N: u32>() -> u32 {
    N
}

impl Place {
    pub fn patience(&self) -> Duration {
        Duration::from_secs(self.timeout.clamp(1, 3600).into())
    }
}

pub trait Question: DeserializeOwned + JsonSchema + Send + 'static {
    const NAME: &'static str;
    type Sent;
    type Output: Serialize + JsonSchema;

    fn place(&self) -> &Place;
    /// With no snapshot, the arguments go as they were given.
    fn prepare(&self, snapshot: Option<&Snapshot>) -> Result<Self::Sent>;
    fn send(
        sent: &Self::Sent,
        connection: &mut Connection,
        info: &BaseInfo,
        script: Script,
    ) -> Result<Self::Output>;

    /// Without `validates`, the snapshot is only compared with the base.
    fn ask(
        &self,
        connection: &mut Connection,
        snapshot: Option<&Snapshot>,
        validates: bool,
    ) -> Result<Live<Self::Output>> {
        let sent = self.prepare(if validates { snapshot } else { None })?;
        let info: BaseInfo = connection.call("base_info", &BTreeMap::<String, String>::new())?;
        let unchecked = || {
            vec![
                "there is no snapshot, so nothing was checked or converted; run `onecarta index`"
                    .to_owned(),
            ]
        };
        let differences = snapshot.map_or_else(unchecked, |snapshot| info.differences(snapshot));
        let with_differences = |failure: Failure| match differences.join("; ") {
            all if all.is_empty() || failure.code != Code::Client => failure,
            all => Failure {
                message: format!("{}; note that {all}", failure.message),
                ..failure
            },
        };
        let result = Self::send(
            &sent,
            connection,
            &info,
            snapshot.map_or(Script::English, Snapshot::script),
        )
        .map_err(with_differences)?;
        Ok(Live {
            base: connection.address(),
            snapshot: snapshot.map(|snapshot| snapshot.name().to_owned()),
            result,
            differences,
        })
    }
}

fn checked_limit(limit: u32) -> Result<u32> {
    if !(1..=MOST_ROWS).contains(&limit) {
        let message =
            format!("`limit` must be from 1 to {MOST_ROWS}; for more, aggregate or filter");
        return Err(Failure::new(Code::InvalidArgument, message));
    }
    Ok(limit)
}

/// Run a read-only 1C query in a live base, after checking it against the snapshot
///
/// Use it to see real data. Example: `{"base_url": "http://server/base", "text": "ВЫБРАТЬ ПЕРВЫЕ 5
/// Код ИЗ Справочник.Товары", "offset": 0}`
#[derive(Deserialize, JsonSchema)]
pub struct DataQuery {
    #[serde(flatten)]
    pub place: Place,
    pub text: String,
    /// By name. A date is 2026-12-31; a reference, its link, UUID or predefined name; a list is for
    /// В (&Список)
    #[serde(default)]
    #[schemars(with = "Json<serde_json::Map<String, serde_json::Value>>")]
    pub parameters: Json<BTreeMap<String, Argument>>,
    /// The most rows, up to 1000
    #[serde(default = "usual::<50>")]
    pub limit: u32,
}

#[derive(Serialize)]
pub struct SentQuery {
    text: String,
    parameters: BTreeMap<String, Argument>,
    limit: u32,
}

impl DataQuery {
    fn check_text(&self, snapshot: &Snapshot) -> Result<()> {
        let checked = onecarta_query::query::query(snapshot, &self.text)?.result;
        let mut problems = checked.problems;
        // The base runs the text alone, so no temporary-table manager holds a table for it.
        problems.extend(
            checked
                .warnings
                .into_iter()
                .filter(|warning| warning.is_temporary_table),
        );
        let Some(first) = problems.first() else {
            return Ok(());
        };
        let listed: Vec<_> = problems
            .iter()
            .take(5)
            .map(|one| format!("{}:{}: {}", one.line, one.column, one.message))
            .collect();
        let advice = "if the base is newer than the snapshot, repeat it with validate: false";
        let message = format!("the query was not sent: {}; {advice}", listed.join("; "));
        Err(Failure::new(Code::InvalidArgument, message).suggesting(first.suggestions.clone()))
    }

    fn arguments(&self, snapshot: &Snapshot) -> Result<BTreeMap<String, Argument>> {
        let wanted = check(snapshot, &self.text, &[]).parameters;
        let given = &self.parameters.0;
        let is_for = |key: &str, name: &str| same(key.trim_start_matches('&'), name);
        if let Some(extra) = given
            .keys()
            .find(|key| !wanted.iter().any(|(name, _)| is_for(key, name)))
        {
            let near = nearest(extra, wanted.iter().map(|(name, _)| (name, name.clone())));
            return Err(Failure::new(
                Code::InvalidArgument,
                format!("the query has no &{extra}; leave it out"),
            )
            .suggesting(near));
        }
        let argument = |(name, like): &(String, onecarta_indexer::resolve::Typed<'_>)| {
            let known = if !like.is_partial {
                like.types.as_deref()
            } else {
                None
            };
            let types: Vec<Type> = known
                .map(|types| snapshot.expand(types).iter().cloned().collect())
                .unwrap_or_default();
            let missing = || {
                Failure::new(
                    Code::InvalidArgument,
                    "it has no value; give one in `parameters`",
                )
            };
            let value = given
                .iter()
                .find(|(key, _)| is_for(key, name))
                .ok_or_else(missing);
            match value.and_then(|(_, value)| converted(snapshot, &types, value)) {
                Ok(value) => Ok((name.clone(), value)),
                Err(failure) => Err(Failure {
                    message: format!("the parameter &{name}: {}", failure.message),
                    ..failure
                }),
            }
        };
        wanted.iter().map(argument).collect()
    }
}

impl Question for DataQuery {
    const NAME: &str = "data_query";
    type Sent = SentQuery;
    type Output = Rows;

    fn place(&self) -> &Place {
        &self.place
    }

    fn prepare(&self, snapshot: Option<&Snapshot>) -> Result<SentQuery> {
        let checked = snapshot
            .map(|snapshot| {
                self.check_text(snapshot)
                    .and_then(|()| self.arguments(snapshot))
            })
            .transpose()?;
        let parameters = checked.unwrap_or_else(|| self.parameters.0.clone());
        Ok(SentQuery {
            text: self.text.clone(),
            parameters,
            limit: checked_limit(self.limit)?,
        })
    }

    fn send(
        sent: &SentQuery,
        connection: &mut Connection,
        _: &BaseInfo,
        script: Script,
    ) -> Result<Rows> {
        let mut rows: Rows = connection.call("query", sent)?;
        for cell in rows.rows.iter_mut().flatten() {
            cell.translate(script);
        }
        Ok(rows)
    }
}

#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    Error,
    Warning,
    Information,
    Note,
}

/// Read the latest events of a live base's event log
///
/// Use it to find the cause of a user's error. Example: `{"base_url": "http://server/base",
/// "limit": 20, "offset": 0}`
#[derive(Deserialize, JsonSchema)]
pub struct DataEventLog {
    #[serde(flatten)]
    pub place: Place,
    #[serde(flatten)]
    pub filter: EventFilter,
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct EventFilter {
    /// Like 2026-12-31T09:00; a day before the end if left out
    pub start: Option<String>,
    pub end: Option<String>,
    pub levels: Option<Vec<Level>>,
    /// Names such as _$Data$_.Post
    pub events: Option<Vec<String>>,
    pub user: Option<String>,
    /// An object's name
    pub metadata: Option<String>,
    /// The most events, up to 1000
    #[serde(default = "usual::<50>")]
    pub limit: u32,
}

impl Question for DataEventLog {
    const NAME: &str = "data_event_log";
    type Sent = EventFilter;
    type Output = Events;

    fn place(&self) -> &Place {
        &self.place
    }

    fn prepare(&self, snapshot: Option<&Snapshot>) -> Result<EventFilter> {
        let mut filter = EventFilter {
            limit: checked_limit(self.filter.limit)?,
            ..self.filter.clone()
        };
        for moment in filter
            .start
            .iter_mut()
            .chain(&mut filter.end)
            .filter(|moment| !moment.is_empty())
        {
            *moment = date(moment)?;
        }
        if let (Some(name), Some(snapshot)) = (
            filter.metadata.as_mut().filter(|name| !name.is_empty()),
            snapshot,
        ) {
            let found = onecarta_query::show::show(snapshot, name)?.result;
            *name = found.object.unwrap_or(found.member.name);
        }
        Ok(filter)
    }

    fn send(
        sent: &EventFilter,
        connection: &mut Connection,
        _: &BaseInfo,
        script: Script,
    ) -> Result<Events> {
        let mut log: Events = connection.call("event_log", sent)?;
        for cell in log.events.iter_mut().flat_map(|event| &mut event.data) {
            cell.translate(script);
        }
        Ok(log)
    }
}

/// Tell a live base's time and versions, and where it differs from the snapshot
///
/// Use it to check that a base runs the configuration that you have indexed. Example: `{"base_url":
/// "http://server/base"}`
#[derive(Deserialize, JsonSchema)]
pub struct DataInfo {
    #[serde(flatten)]
    pub place: Place,
}

impl Question for DataInfo {
    const NAME: &str = "data_info";
    type Sent = ();
    type Output = BaseInfo;

    fn place(&self) -> &Place {
        &self.place
    }

    fn prepare(&self, _: Option<&Snapshot>) -> Result<()> {
        Ok(())
    }

    fn send((): &(), connection: &mut Connection, info: &BaseInfo, _: Script) -> Result<BaseInfo> {
        #[derive(Deserialize)]
        struct Clock {
            time: String,
        }
        let clock: Clock = connection.call("server_time", &BTreeMap::<String, String>::new())?;
        Ok(BaseInfo {
            time: Some(clock.time),
            ..info.clone()
        })
    }
}
