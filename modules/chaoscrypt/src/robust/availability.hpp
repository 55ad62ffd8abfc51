#pragma once

namespace chaoscrypt::robust {

/// Throws BadArgument unless haveRobust().
void requireLibraries();

}  // namespace chaoscrypt::robust
