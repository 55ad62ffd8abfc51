#ifndef OPENCV_CHAOSCRYPT_REGION_TEXT_HPP
#define OPENCV_CHAOSCRYPT_REGION_TEXT_HPP

#include "opencv2/core.hpp"

namespace cv {
namespace chaoscrypt {

//! @addtogroup chaoscrypt
//! @{

/// Reads a rectangle as the command line takes it: "X,Y,W,H" or "WxH+X+Y". One without pixels is refused.
CV_EXPORTS_W Rect parseRect(const String& text);

//! @}

}  // namespace chaoscrypt
}  // namespace cv

#endif
