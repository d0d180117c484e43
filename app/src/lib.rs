//! Takt's loop order, and the list of subsystems that a game runs on
