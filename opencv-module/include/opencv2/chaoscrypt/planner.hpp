#ifndef OPENCV_CHAOSCRYPT_PLANNER_HPP
#define OPENCV_CHAOSCRYPT_PLANNER_HPP

#include "opencv2/core.hpp"

namespace cv {
namespace chaoscrypt {

//! @addtogroup chaoscrypt
//! @{

/// What a GPU allows a launch.
struct CV_EXPORTS_W_SIMPLE DeviceLimits {
  /// Those of every CUDA device so far: 32, 1024 and 65535.
  CV_WRAP DeviceLimits();

  CV_PROP_RW int simdWidth;        ///< Threads in a warp.
  CV_PROP_RW int maxBlockThreads;  ///< Threads in a block.
  CV_PROP_RW int maxGridY;         ///< Blocks in a grid's column.
};

/// The geometry of a 2-D kernel. Thread (x, y) takes `pixelsPerThread.width` pixels from
/// `x * pixelsPerThread.width - leadPixels`, in rows y, y + `threads.height` and so on, and skips those
/// outside the image.
struct CV_EXPORTS_W_SIMPLE LaunchPlan {
  /// An empty one.
  CV_WRAP LaunchPlan();

  CV_PROP Size pixelsPerThread;  ///< Along a row, they fill whole 16-byte accesses.
  CV_PROP int leadPixels;  ///< Moves each thread's first pixel to a multiple of 16 bytes, where one can be.
  CV_PROP Size block;      ///< In threads.
  CV_PROP Size grid;       ///< In blocks.
  CV_PROP Size threads;    ///< The grid times the block.
};

/** Plans a launch over an image. It is a pure function, and needs no GPU.

@param size In pixels.
@param pixelBytes The size of a pixel.
@param offset Of the first pixel, in bytes past a multiple of 16.
@param limits The device's.
@param block A block shape to use. Without one, it picks one whose size is a multiple of the SIMD width.
*/
CV_EXPORTS_W LaunchPlan planLaunch(Size size, int pixelBytes, int offset = 0,
                                   const DeviceLimits& limits = DeviceLimits(), Size block = Size());

//! @}

}  // namespace chaoscrypt
}  // namespace cv

#endif
