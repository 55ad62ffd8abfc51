// What an editor's selection comes to. The boxes that it was made of are worked out again:
// from those that the editor remembers, and from its shape.
#pragma once

#include "job/picture/cover.hpp"
#include "job/picture/remembered.hpp"

namespace chaoscrypt::job {

struct Selection {
  Region pixels;
  Remembered remembered{};  ///< It is passed over if it is of a picture of another size.
  bool exact = false;       ///< Nothing grows.
};

/// Every selected pixel is covered. A remembered box is hidden as that box while it is still selected, and
/// kept once it is not. Separate rectangles grow as typed ones do, in the veiled form an ellipse is an oval,
/// and all else is a mask.
Covering coveringOfSelection(const Selection& selection, const Source& source, Form form, Notices& notices);

}  // namespace chaoscrypt::job
