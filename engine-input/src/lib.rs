//! Takt's keyboard, mouse and pad state, actions and input scripts
