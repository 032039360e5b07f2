//! Which failures leave the client able to answer.

use onecarta_query::{Code, Failure};

/// Whether the client can still be asked after this failure.
pub(crate) fn is_answering(failure: &Failure) -> bool {
    !matches!(
        failure.code,
        Code::InDoubt | Code::Timeout | Code::Unavailable | Code::Cancelled | Code::Internal
    )
}
