#ifndef OPENCV_CHAOSCRYPT_INSPECT_HPP
#define OPENCV_CHAOSCRYPT_INSPECT_HPP

#include <vector>

#include "opencv2/chaoscrypt/envelope.hpp"
#include "opencv2/core.hpp"

namespace cv {
namespace chaoscrypt {

//! @addtogroup chaoscrypt
//! @{

/// The kind of key that opens an image. A later release may write others.
enum SlotType {
  SLOT_RAW = 1,         ///< A raw key.
  SLOT_PASSPHRASE = 2,  ///< A passphrase.
  SLOT_X25519 = 3,      ///< The key of one X25519 recipient.
};

/// What anyone can read without a key. None of it is verified.
struct CV_EXPORTS_W_SIMPLE Inspection {
  /// An empty one.
  CV_WRAP Inspection();

  CV_PROP int version;               ///< Of the format.
  CV_PROP int scheme;                ///< A Scheme.
  CV_PROP Size size;                 ///< Of the original.
  CV_PROP String pixelFormat;        ///< Of the original, such as "bgr u8".
  CV_PROP std::vector<int> slots;    ///< A SlotType each.
  CV_PROP std::vector<Rect> region;  ///< As disjoint rectangles.
  CV_PROP int layers;                ///< Stacked footers, this one included; 0 for an envelope.
  CV_PROP int footerRows;            ///< Of the outer footer; 0 for an envelope.
  CV_PROP bool robust;               ///< It survives JPEG, and opens with some loss.
};

/// Whether a Mat or GpuMat has a footer that matches its size.
CV_EXPORTS_W bool isEncrypted(InputArray image);
/// Reads the outer layer of an exact Mat or GpuMat. Throws what decrypting would, short of needing
/// the key.
CV_EXPORTS_W Inspection inspect(InputArray image);
/// Reads an envelope.
CV_EXPORTS_W Inspection inspectEnvelope(const Envelope& envelope);

/// Whether calls work on the current GPU, where this starts CUDA. OpenCV itself needs no CUDA for them.
CV_EXPORTS_W bool haveGpu();
/// The cause and the way out where haveGpu() is false. Otherwise it is empty.
CV_EXPORTS_W String whyNoGpu();
/// Whether this build can make and open the robust form, which needs libwebp and libfec.
CV_EXPORTS_W bool haveRobust();

//! @}

}  // namespace chaoscrypt
}  // namespace cv

#endif
