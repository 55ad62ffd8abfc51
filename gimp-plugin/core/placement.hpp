#pragma once

#include "core/picture.hpp"

/// What GIMP knows about a layer besides its pixels. It travels as the attachment "gimp-layer", in text:
/// the curve, whether the layer had alpha, then x, y, width and height of the layer and of the canvas, both
/// measured from the corner of the encrypted pixels, and then its name, if it has one.
namespace chaoscrypt::plugin {

/// Adds nothing for a nameless, non-linear layer that fills its canvas.
void attachPlacement(const Source& source, Attachments& attachments);

/// Gives a decrypted picture its curve, its name and, with `unpad`, its old size, canvas and alpha back. The
/// padding stays if something has been drawn on it, as an export does with the layers below.
void restorePlacement(Picture& picture, bool unpad);

}  // namespace chaoscrypt::plugin
