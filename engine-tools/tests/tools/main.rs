//! Tests.
use engine_tools as _;
