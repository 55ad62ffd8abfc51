#ifndef OPENCV_CHAOSCRYPT_ENVELOPE_HPP
#define OPENCV_CHAOSCRYPT_ENVELOPE_HPP

#include <memory>
#include <vector>

#include "opencv2/core.hpp"

namespace cv {
namespace chaoscrypt {

//! @addtogroup chaoscrypt
//! @{

/// What a detached cipher image needs, besides the key, to be opened. Nothing in it is secret. Without it the
/// image is lost, so store the two together.
class CV_EXPORTS_W_SIMPLE Envelope {
 public:
  /// An empty envelope, which every call refuses.
  CV_WRAP Envelope();

  /// Reads what toBytes() returned.
  CV_WRAP static Envelope fromBytes(const std::vector<uchar>& bytes);
  /// The form to store or send: about 200 bytes, and a thousandth of the covered pixels' size.
  CV_WRAP std::vector<uchar> toBytes() const;
  /// Whether it holds nothing.
  CV_WRAP bool empty() const;

  /// @cond IGNORED
  struct Impl;
  std::shared_ptr<const Impl> impl;
  /// @endcond
};

//! @}

}  // namespace chaoscrypt
}  // namespace cv

#endif
