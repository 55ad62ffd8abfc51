// How far a region grows, so that neither its outline nor the pixels beside it give away what it hides.
#pragma once

#include <vector>

#include "chaoscrypt/region.hpp"

namespace chaoscrypt {

/// The cells of JPEG with subsampled colour, which hold those of every other usual JPEG.
inline constexpr BlockGrid kUsualJpegGrid{{16, 0, 1}, {16, 0, 1}};

/// For a picture that may have been cropped, turned or enlarged since, so that a cell can lie anywhere.
BlockGrid unplaced(const BlockGrid& grid, int enlargement = 1);

/// The same grid, with cells so large that an outline on it spells nothing.
BlockGrid coarsened(BlockGrid grid);

/// For a picture whose file is at hand, and was stored in `grid`. A lossless file may once have been a JPEG,
/// so there each rectangle grows enough for any grid, unless the visible pixels around it show that they were
/// never coded in blocks. No hidden pixel is read.
Region grownInPicture(const Region& region, ConstImageView picture, const BlockGrid& grid);

/// For pixels that may have been decoded from a JPEG and turned: to its grid, counted from either edge.
Region grownInArray(const Region& region);

/// Throws BadArgument for a rectangle that holds no pixel of the picture. One mistyped rectangle among good
/// ones would leave its face in the clear.
Region regionWithin(const std::vector<Rect>& rects, int width, int height);

/// Throws BadArgument for a box whose numbers are evidently shares of the picture's sides.
void requirePixels(double left, double top, double right, double bottom);

}  // namespace chaoscrypt
