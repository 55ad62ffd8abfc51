#ifndef OPENCV_CHAOSCRYPT_PARAMS_HPP
#define OPENCV_CHAOSCRYPT_PARAMS_HPP

#include <map>
#include <vector>

#include "opencv2/core.hpp"

namespace cv {
namespace chaoscrypt {

//! @addtogroup chaoscrypt
//! @{

/// What is done to the covered pixels.
enum Scheme {
  SCHEME_SEALED = 1,  ///< The chaos stages under ChaCha20-Poly1305.
  SCHEME_CHAOS = 2,   ///< The chaos stages and the tags alone. For study: it promises no secrecy.
};

/// What happens to a band of pixels that does not verify.
enum Recovery {
  RECOVERY_REFUSE = 0,   ///< The call throws ERROR_DAMAGED and releases nothing.
  RECOVERY_SALVAGE = 1,  ///< Its pixels are blank, and the Report says where.
  RECOVERY_SHOW_UNVERIFIED =
      2,  ///< Its pixels are decrypted anyway. Whoever changed the image can have chosen them.
};

/// The options of an encryption.
struct CV_EXPORTS_W_SIMPLE EncryptParams {
  /// The defaults.
  CV_WRAP EncryptParams();
  /// Adds named data, such as a colour profile, that travels encrypted beside the pixels.
  CV_WRAP void attach(const String& name, const std::vector<uchar>& data);

  /// Authenticated and not stored, such as "camera 1, frame 42". Decryption needs the same text.
  CV_PROP_RW String context;
  /// A Scheme; SCHEME_SEALED by default.
  CV_PROP_RW int scheme;
  /// Grows the region to a 16-pixel grid, counted from either edge, and by one pixel more. Its outline then
  /// spells nothing, and no block of a JPEG is cut. On by default; false keeps the exact region.
  CV_PROP_RW bool snap;
  /// Accepts a region without pixels, as in a video frame with no face. By default one is refused.
  CV_PROP_RW bool allowEmptyRegion;
  /// A fixed height for the footer, so that frames keep one size; too few rows are refused. 0 takes what it
  /// needs.
  CV_PROP_RW int footerRows;
  /// The channels are in the order RGB(A), not OpenCV's BGR(A).
  CV_PROP_RW bool rgb;
  /// CPU threads. 0 picks a number that suits the image's size.
  CV_PROP_RW int threads;
  /// Sends a Mat through the GPU. Unless both Mats are page-locked, the transfer costs more than the CPU's
  /// whole job.
  CV_PROP_RW bool viaGpu;
  /// Makes encrypt() write the robust form, which still opens after it is saved as JPEG (use quality 90), but
  /// not after resizing or cropping. The covered pixels come back with some loss, and the region is always
  /// snapped. It takes CV_8U and CV_16U, and runs on the CPU. Off by default.
  CV_PROP_RW bool robust;
  /// From 0 to 100, and 50 by default: more keeps more detail in the robust form, with a higher footer.
  CV_PROP_RW int robustQuality;

  /// What attach() has added.
  std::map<String, std::vector<uchar>> attachments;
};

/// The options of a decryption.
struct CV_EXPORTS_W_SIMPLE DecryptParams {
  /// The defaults.
  CV_WRAP DecryptParams();

  /// The text that the image was encrypted with.
  CV_PROP_RW String context;
  /// Opens SCHEME_CHAOS, which is refused by default.
  CV_PROP_RW bool allowChaos;
  /// A Recovery; RECOVERY_REFUSE by default. The others always run on the CPU.
  CV_PROP_RW int recovery;
  /// The channels of an exact image and its result are in the order RGB(A), not BGR(A).
  CV_PROP_RW bool rgb;
  /// CPU threads. 0 picks a number that suits the image's size.
  CV_PROP_RW int threads;
  /// As EncryptParams::viaGpu.
  CV_PROP_RW bool viaGpu;
};

//! @}

}  // namespace chaoscrypt
}  // namespace cv

#endif
