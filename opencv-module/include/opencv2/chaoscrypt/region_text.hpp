#ifndef OPENCV_CHAOSCRYPT_REGION_TEXT_HPP
#define OPENCV_CHAOSCRYPT_REGION_TEXT_HPP

#include "opencv2/core.hpp"

namespace cv {
namespace chaoscrypt {

//! @addtogroup chaoscrypt
//! @{

/// Reads a rectangle as the command line takes it: "X,Y,W,H" or "WxH+X+Y". One without pixels is refused.
CV_EXPORTS_W Rect parseRect(const String& text);

/** Grows a region of a picture that came from a JPEG file to every pixel that depends on a covered one.

JPEG stores blocks of pixels together, so the visible rest of a block that a region cuts gives its hidden part
away. The defaults suit 4:2:0, 4:2:2, 4:4:4 and gray files.

@param region As for Encryptor::encrypt.
@param imageSize Of the picture as it is in memory.
@param orientation The EXIF orientation, from 1 to 8, for which the pixels have been turned since decoding.
imread turns them unless it is given IMREAD_UNCHANGED or IMREAD_IGNORE_ORIENTATION; then pass 1.
@param block The stored blocks' size, before any turn.
@param spread How many pixels decoding carries a block's values into its neighbours.
@return Disjoint rectangles.
*/
CV_EXPORTS_W std::vector<Rect> growToBlocks(InputArray region, Size imageSize, int orientation = 1,
                                            Size block = Size(16, 16), int spread = 1);

//! @}

}  // namespace chaoscrypt
}  // namespace cv

#endif
