#ifndef OPENCV_CHAOSCRYPT_ENCRYPT_HPP
#define OPENCV_CHAOSCRYPT_ENCRYPT_HPP

#include <vector>

#include "opencv2/chaoscrypt/envelope.hpp"
#include "opencv2/chaoscrypt/key.hpp"
#include "opencv2/chaoscrypt/params.hpp"
#include "opencv2/core.hpp"
#include "opencv2/core/cuda.hpp"

struct CUstream_st;

namespace cv {
namespace chaoscrypt {

//! @addtogroup chaoscrypt
//! @{

/// An encryption on a CUDA stream. Later work on that stream may use the cipher image at once.
class CV_EXPORTS_W EncryptJob {
 public:
  virtual ~EncryptJob();
  /// Whether wait() would return at once.
  CV_WRAP virtual bool done() const = 0;
  /// Blocks until the GPU has finished, and returns the envelope. It may be called again.
  CV_WRAP virtual Envelope wait() = 0;
};

/** Derives a key once and encrypts any number of images, each with a fresh nonce. Thread-safe.

Anyone can see that two images came from one Encryptor. Where that matters, use one for each image.
*/
class CV_EXPORTS_W Encryptor {
 public:
  /// A passphrase takes 2^scryptLogN KiB of memory, and up to a second at the default.
  CV_WRAP static Ptr<Encryptor> create(const Key& key, int scryptLogN = 18);
  /// The holder of any one of these X25519 keys can decrypt.
  CV_WRAP static Ptr<Encryptor> createForRecipients(const std::vector<Key>& recipients);
  virtual ~Encryptor();

  /** Makes the exact form. Store it in a lossless format, unless EncryptParams::robust is set.

  @param src A Mat or GpuMat of any depth, with 1 to 4 channels. The last of 2 or 4 channels is alpha.
  @param dst Of the same kind, type and width, and a few rows higher. It may be `src`.
  @param region A CV_8UC1 mask of the image's size, whose non-zero pixels are covered; or rectangles, as a
  std::vector<Rect> or an N x 4 array of CV_32S. Without one, or with Mat(), the whole image is
  covered. A list of no rectangles is refused, unless EncryptParams::allowEmptyRegion is set.
  @param params The options.
  */
  CV_WRAP virtual void encrypt(InputArray src, OutputArray dst, InputArray region = noArray(),
                               const EncryptParams& params = EncryptParams()) const = 0;

  /// Makes the detached form, of the source's size and type. The arguments are those of encrypt().
  CV_WRAP virtual Envelope encryptDetached(InputArray src, OutputArray dst, InputArray region = noArray(),
                                           const EncryptParams& params = EncryptParams()) const = 0;

  /** Queues the detached form on a stream, and returns at once.

  Once warm, it allocates nothing and does not wait for the GPU, unless `region` is a mask in a GpuMat. `dst`
  is `src` or shares no memory with it. A stream that is capturing a CUDA graph is refused, since a replay
  would reuse the nonce.
  */
  Ptr<EncryptJob> encryptAsync(const cuda::GpuMat& src, cuda::GpuMat& dst, cuda::Stream& stream,
                               InputArray region = noArray(),
                               const EncryptParams& params = EncryptParams()) const;
  /// The whole image, with this EncryptParams::context.
  Ptr<EncryptJob> encryptAsync(const cuda::GpuMat& src, cuda::GpuMat& dst, cuda::Stream& stream,
                               const String& context) const;

  /// On a cudaStream_t. This also works with an OpenCV that has no CUDA, on GpuMats that wrap device
  /// pointers.
  virtual Ptr<EncryptJob> encryptAsync(const cuda::GpuMat& src, cuda::GpuMat& dst, CUstream_st* stream,
                                       InputArray region = noArray(),
                                       const EncryptParams& params = EncryptParams()) const = 0;
  /// The whole image on a cudaStream_t, with this EncryptParams::context.
  Ptr<EncryptJob> encryptAsync(const cuda::GpuMat& src, cuda::GpuMat& dst, CUstream_st* stream,
                               const String& context) const;
};

/// Encryptor::encrypt, with an Encryptor that is made for this one image.
CV_EXPORTS_W void encrypt(InputArray src, OutputArray dst, const Key& key, InputArray region = noArray(),
                          const EncryptParams& params = EncryptParams());

/// Encryptor::encryptDetached, with an Encryptor that is made for this one image.
CV_EXPORTS_W Envelope encryptDetached(InputArray src, OutputArray dst, const Key& key,
                                      InputArray region = noArray(),
                                      const EncryptParams& params = EncryptParams());

//! @}

}  // namespace chaoscrypt
}  // namespace cv

#endif
