//! The order of rights in a role's file, what each comes with, and the presets.

use onecarta_indexer::model::Kind;

const ORDER: &str = "Read Insert Update Delete Posting UndoPosting Use View InteractiveInsert Edit \
    InteractiveDelete InteractiveSetDeletionMark InteractiveClearDeletionMark InteractiveDeleteMarked \
    InteractivePosting InteractivePostingRegular InteractiveUndoPosting InteractiveChangeOfPosted \
    InputByString Administration DataAdministration UpdateDataBaseConfiguration ExclusiveMode \
    ActiveUsers EventLog ThinClient WebClient MobileClient ThickClient ExternalConnection Automation \
    TechnicalSpecialistMode CollaborationSystemInfoBaseRegistration MainWindowModeNormal \
    MainWindowModeWorkplace MainWindowModeEmbeddedWorkplace MainWindowModeFullscreenWorkplace \
    MainWindowModeKiosk AnalyticsSystemClient ExclusiveModeTerminationAtSessionStart SaveUserData \
    ConfigurationExtensionsAdministration InteractiveOpenExtDataProcessors InteractiveOpenExtReports \
    Output InteractiveDeletePredefinedData InteractiveSetDeletionMarkPredefinedData \
    InteractiveClearDeletionMarkPredefinedData InteractiveDeleteMarkedPredefinedData \
    InteractiveActivate Start InteractiveStart Execute InteractiveExecute TotalsControl \
    ReadDataHistory ReadDataHistoryOfMissingData UpdateDataHistory UpdateDataHistoryOfMissingData \
    UpdateDataHistorySettings UpdateDataHistoryVersionComment ViewDataHistory \
    EditDataHistoryVersionComment SwitchToDataHistoryVersion StandardAuthenticationChange \
    SessionStandardAuthenticationChange SessionOSAuthenticationChange Get Set";

/// Rights, and those that each of them comes with, as far as the kind has them.
const DEPENDENCIES: &[(&str, &str)] = &[
    ("Insert Update Delete TotalsControl ReadDataHistory", "Read"),
    ("View", "Read Use"),
    ("Edit", "View Update"),
    ("InputByString ViewDataHistory", "View"),
    ("Posting UndoPosting Start Execute", "Update"),
    ("InteractiveInsert", "Insert Edit"),
    ("InteractivePosting", "Posting Edit"),
    ("InteractiveUndoPosting", "UndoPosting Edit"),
    ("InteractiveStart", "Start"),
    ("InteractiveExecute", "Execute"),
    (
        "InteractiveSetDeletionMark InteractiveClearDeletionMark InteractiveChangeOfPosted",
        "Edit",
    ),
    ("InteractiveDeleteMarked InteractiveDelete", "Delete Edit"),
    ("InteractivePostingRegular", "InteractivePosting"),
];

/// Each with the rights that it adds to the one before it. The last adds all the rest.
pub const PRESETS: [(&str, &str); 4] = [
    ("@view", "Read Use View InputByString Get"),
    (
        "@edit",
        "Insert Update Delete Edit InteractiveInsert InteractiveSetDeletionMark \
         InteractiveClearDeletionMark Set",
    ),
    (
        "@post",
        "Posting UndoPosting InteractivePosting InteractivePostingRegular InteractiveUndoPosting \
         InteractiveChangeOfPosted",
    ),
    ("@all", ORDER),
];

/// A right that is newer than this table goes last.
pub fn rank(right: &str) -> usize {
    ORDER
        .split(' ')
        .position(|known| known == right)
        .unwrap_or(usize::MAX)
}

/// `right`, and all that it cannot be had without.
pub fn with_dependencies(kind: Kind, right: &'static str) -> Vec<&'static str> {
    let mut all = vec![right];
    let mut next = 0;
    while let Some(&one) = all.get(next) {
        for (_, needed) in DEPENDENCIES
            .iter()
            .filter(|(rights, _)| rights.split(' ').any(|known| known == one))
        {
            for needed in needed.split(' ') {
                if kind.rights().any(|has| has.tag == needed) && !all.contains(&needed) {
                    all.push(needed);
                }
            }
        }
        next += 1;
    }
    all
}
