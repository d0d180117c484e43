//! Finds, decodes and watches a Takt game's files, shapes its text and stores its saves
