#ifndef OPENCV_CHAOSCRYPT_PAINT_HPP
#define OPENCV_CHAOSCRYPT_PAINT_HPP

#include "opencv2/core.hpp"
#include "opencv2/core/cuda.hpp"

struct CUstream_st;

namespace cv {
namespace chaoscrypt {

//! @addtogroup chaoscrypt
//! @{

/// What covers a region. A real blur or mosaic can be undone, so only PAINT_TINTED reads a covered pixel.
enum PaintStyle {
  PAINT_SMOOTH = 0,  ///< Filled from the surroundings, which looks like a blur. Gray where there are none.
  PAINT_SOLID = 1,   ///< PaintParams::colour.
  PAINT_NOISE = 2,   ///< A coarse mosaic from the chaos maps.
  /// For faces, as FaceFinder gives them. Each rectangle becomes the oval within it, which is opaque, fades
  /// outside itself, and looks like frosted glass. The rectangle's corners stay visible. Where it ends at the
  /// image's edge, its oval goes on beyond that. A mask or a polygon gets PAINT_SMOOTH.
  PAINT_FROSTED = 3,
  PAINT_TINTED = 4,  ///< The same, in one coarsely rounded colour of what each oval hides.
};

/// The options of paint().
struct CV_EXPORTS_W_SIMPLE PaintParams {
  /// The defaults.
  CV_WRAP PaintParams();

  /// A PaintStyle; PAINT_SMOOTH by default.
  CV_PROP_RW int style;
  /// For PAINT_SOLID, in the image's order of channels, from 0 to 255 at either depth. Black by default.
  CV_PROP_RW Scalar colour;
  /// As EncryptParams::snap. On by default. An oval never grows.
  CV_PROP_RW bool snap;
  /// Accepts a region without pixels, as in a video frame with no face. By default one is refused.
  CV_PROP_RW bool allowEmptyRegion;
  /// The channels are RGB, and not BGR. It matters for the warm tone of PAINT_FROSTED.
  CV_PROP_RW bool rgb;
  /// CPU threads. 0 picks a number that suits the region's size.
  CV_PROP_RW int threads;
};

/** Paints over a region, for a copy that can be shown. The CPU and the GPU give the same pixels.

@param src A Mat or GpuMat of CV_8U or CV_16U, with 1 to 4 channels. The last of 2 or 4 channels is alpha.
@param dst Of the same kind, type and size. It may be `src`, and the time then depends on the region alone.
@param region As for Encryptor::encrypt.
@param params The options.
*/
CV_EXPORTS_W void paint(InputArray src, OutputArray dst, InputArray region = noArray(),
                        const PaintParams& params = PaintParams());

/// Queues paint() on a stream, in place.
CV_EXPORTS void paintAsync(cuda::GpuMat& image, cuda::Stream& stream, InputArray region = noArray(),
                           const PaintParams& params = PaintParams());
/// On a cudaStream_t. This also works with an OpenCV that has no CUDA, on a GpuMat that wraps a device
/// pointer.
CV_EXPORTS void paintAsync(cuda::GpuMat& image, CUstream_st* stream, InputArray region = noArray(),
                           const PaintParams& params = PaintParams());

//! @}

}  // namespace chaoscrypt
}  // namespace cv

#endif
