#ifndef OPENCV_CHAOSCRYPT_ERROR_HPP
#define OPENCV_CHAOSCRYPT_ERROR_HPP

#include "opencv2/core.hpp"

namespace cv {
namespace chaoscrypt {

//! @addtogroup chaoscrypt
//! @{

/// The values of cv::Exception::code. The exception's `err` gives the cause and the way out.
enum ErrorCode {
  ERROR_BAD_ARGUMENT = -5,  ///< The call itself is wrong. Equal to cv::Error::StsBadArg.
  ERROR_SYSTEM = -2,        ///< A file, OpenSSL or the operating system failed. Equal to cv::Error::StsError.
  ERROR_NO_MEMORY = -4,     ///< Equal to cv::Error::StsNoMem.
  ERROR_NO_GPU = -216,      ///< No CUDA device, driver or build. Equal to cv::Error::GpuNotSupported.
  ERROR_GPU_FAILURE = -217,     ///< A CUDA call failed. Equal to cv::Error::GpuApiCallError.
  ERROR_NOT_ENCRYPTED = -241,   ///< No footer or envelope was found.
  ERROR_WRONG_KEY = -242,       ///< The header is whole, and this key does not open it.
  ERROR_DAMAGED = -243,         ///< Encrypted once and changed since, or encrypted with another context.
  ERROR_NEWER_FORMAT = -244,    ///< Written by a later release.
  ERROR_CHAOS_REFUSED = -245,   ///< Scheme SCHEME_CHAOS, without DecryptParams::allowChaos.
  ERROR_LIMIT_EXCEEDED = -246,  ///< Past a stated limit, which the message names.
};

/// An exception's code as an ErrorCode. OpenCV 5 gives `code` an enumeration of its own, which a `switch`
/// cannot mix with this one.
inline ErrorCode errorCode(const Exception& error) {
  return static_cast<ErrorCode>(static_cast<int>(error.code));
}

//! @}

}  // namespace chaoscrypt
}  // namespace cv

#endif
