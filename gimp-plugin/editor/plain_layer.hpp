// Text, vector and link layers keep what they were made from, whatever happens to their pixels.
#pragma once

#include "api.hpp"

namespace chaoscrypt::plugin {

/// A layer that holds nothing but pixels is returned as it is, since a script may go on using it. Any other
/// gives way to a blank one in the same place.
api::Item makePlain(api::Document image, api::Item layer);

}  // namespace chaoscrypt::plugin
