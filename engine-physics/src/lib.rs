//! Takt's rigid bodies, contacts, queries, joints and characters, on rapier2d
