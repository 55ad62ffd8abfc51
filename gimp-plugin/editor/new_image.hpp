#pragma once

#include "api.hpp"
#include "core/picture.hpp"
#include "core/progress.hpp"

namespace chaoscrypt::plugin {

/// An image of one layer, which takes only its resolution from `model`, if the picture has none and there is
/// a model. A failure leaves no image behind.
api::Document newImage(const Picture& picture, const Region& selection, api::Document model, Notices& notices,
                       Progress& progress);

}  // namespace chaoscrypt::plugin
