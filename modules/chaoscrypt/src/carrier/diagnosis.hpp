#pragma once

#include "carrier/reading.hpp"
#include "chaoscrypt/error.hpp"

namespace chaoscrypt {

/// The likely reason why the search found no footer: Damaged where traces of one remain, otherwise
/// NotEncrypted.
Error diagnose(ConstImageView image, const TrailerSearch& search);

}  // namespace chaoscrypt
