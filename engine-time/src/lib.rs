//! Takt's clocks, fixed-step accumulator, frame limiter and frame statistics
