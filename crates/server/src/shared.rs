//! What all requests share, and the limits on each.

use std::sync::Arc;
use std::time::Duration;

use hissho::operations::Service;

use crate::workers::Workers;

pub(crate) const MOST_REQUEST_BYTES: usize = 256 << 10;
pub(crate) const MOST_REPLY_BYTES: usize = 16 << 20;
/// How long a request's headers may take to arrive, and then its body.
pub(crate) const PATIENCE: Duration = Duration::from_secs(20);

pub(crate) struct Shared {
    pub(crate) workers: Workers,
    pub(crate) service: Arc<Service>,
}
