//! What watches a Takt run from outside: flags, the report, recording, rewind and the debug overlay
