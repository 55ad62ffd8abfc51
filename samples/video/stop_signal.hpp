#pragma once

namespace chaoscrypt::video {

/// From here on, a first SIGINT, SIGTERM or SIGHUP only sets stopRequested(), and a closed pipe or a file
/// size limit is an error like any other.
void catchStopSignals();
bool stopRequested();
/// Throws a Failure if stopRequested().
void failIfStopped();

}  // namespace chaoscrypt::video
