// Read by OpenCV's binding generator, and never compiled.
//
// The generator lets an InputArray be a GpuMat only under cv::cuda, so these overloads ask for that here;
// each calls the InputArray function of its name. A phantom calls its namesake in pyopencv_chaoscrypt.hpp.
//
// Never wrap a cuda::Stream by value or reference: the generated code makes one outside its try block, which
// aborts Python where there is no GPU.

namespace cv {
namespace chaoscrypt {

// clang-format off
class Encryptor {
 public:
  CV_WRAP void encrypt(const cuda::GpuMat& src, CV_OUT cuda::GpuMat& dst, InputArray region = noArray(),
                       const EncryptParams& params = EncryptParams());
  CV_WRAP void encrypt(const cuda::GpuMat& src, CV_OUT cuda::GpuMat& dst,
                       const cuda::GpuMat& region = cuda::GpuMat(), const EncryptParams& params = EncryptParams());
  CV_WRAP Envelope encryptDetached(const cuda::GpuMat& src, CV_OUT cuda::GpuMat& dst,
                                   InputArray region = noArray(), const EncryptParams& params = EncryptParams());
  CV_WRAP Envelope encryptDetached(const cuda::GpuMat& src, CV_OUT cuda::GpuMat& dst,
                                   const cuda::GpuMat& region = cuda::GpuMat(),
                                   const EncryptParams& params = EncryptParams());

  /** Queues the detached form on a stream, and returns at once. */
  CV_WRAP_PHANTOM(Ptr<EncryptJob> encryptAsync(const cuda::GpuMat& src, CV_OUT cuda::GpuMat& dst,
      const Ptr<cuda::Stream>& stream, InputArray region = noArray(),
      const EncryptParams& params = EncryptParams()));
  CV_WRAP_PHANTOM(Ptr<EncryptJob> encryptAsync(const cuda::GpuMat& src, CV_OUT cuda::GpuMat& dst,
      const Ptr<cuda::Stream>& stream, const cuda::GpuMat& region = cuda::GpuMat(),
      const EncryptParams& params = EncryptParams()));
  CV_WRAP_PHANTOM(Ptr<EncryptJob> encryptAsync(const cuda::GpuMat& src, CV_OUT cuda::GpuMat& dst,
      size_t stream, InputArray region = noArray(), const EncryptParams& params = EncryptParams()));
  CV_WRAP_PHANTOM(Ptr<EncryptJob> encryptAsync(const cuda::GpuMat& src, CV_OUT cuda::GpuMat& dst,
      size_t stream, const cuda::GpuMat& region = cuda::GpuMat(), const EncryptParams& params = EncryptParams()));
};

class Decryptor {
 public:
  CV_WRAP Report decrypt(const cuda::GpuMat& src, CV_OUT cuda::GpuMat& dst,
                         const DecryptParams& params = DecryptParams());
  CV_WRAP Report decryptDetached(const cuda::GpuMat& src, CV_OUT cuda::GpuMat& dst, const Envelope& envelope,
                                 const DecryptParams& params = DecryptParams());

  /** Checks the key and the header at once, and queues the detached form's pixels on a stream. */
  CV_WRAP_PHANTOM(Ptr<DecryptJob> decryptAsync(const cuda::GpuMat& src, CV_OUT cuda::GpuMat& dst,
      const Envelope& envelope, const Ptr<cuda::Stream>& stream, const DecryptParams& params = DecryptParams()));
  CV_WRAP_PHANTOM(Ptr<DecryptJob> decryptAsync(const cuda::GpuMat& src, CV_OUT cuda::GpuMat& dst,
      const Envelope& envelope, size_t stream, const DecryptParams& params = DecryptParams()));
};

CV_EXPORTS_W void encrypt(const cuda::GpuMat& src, CV_OUT cuda::GpuMat& dst, const Key& key,
                          InputArray region = noArray(), const EncryptParams& params = EncryptParams());
CV_EXPORTS_W void encrypt(const cuda::GpuMat& src, CV_OUT cuda::GpuMat& dst, const Key& key,
                          const cuda::GpuMat& region = cuda::GpuMat(), const EncryptParams& params = EncryptParams());
CV_EXPORTS_W Envelope encryptDetached(const cuda::GpuMat& src, CV_OUT cuda::GpuMat& dst, const Key& key,
                                      InputArray region = noArray(), const EncryptParams& params = EncryptParams());
CV_EXPORTS_W Envelope encryptDetached(const cuda::GpuMat& src, CV_OUT cuda::GpuMat& dst, const Key& key,
                                      const cuda::GpuMat& region = cuda::GpuMat(),
                                      const EncryptParams& params = EncryptParams());
CV_EXPORTS_W Report decrypt(const cuda::GpuMat& src, CV_OUT cuda::GpuMat& dst, const Key& key,
                            const DecryptParams& params = DecryptParams());
CV_EXPORTS_W Report decryptDetached(const cuda::GpuMat& src, CV_OUT cuda::GpuMat& dst, const Envelope& envelope,
                                    const Key& key, const DecryptParams& params = DecryptParams());
CV_EXPORTS_W bool isEncrypted(const cuda::GpuMat& image);
CV_EXPORTS_W Inspection inspect(const cuda::GpuMat& image);

CV_EXPORTS_W void bitonicSort(CV_IN_OUT cuda::GpuMat& keys, const Ptr<cuda::Stream>& stream);
CV_EXPORTS_W void bitonicSort(CV_IN_OUT cuda::GpuMat& keys, size_t stream);
CV_EXPORTS_W void bitonicSortPairs(CV_IN_OUT cuda::GpuMat& keys, CV_IN_OUT cuda::GpuMat& values,
                                   const Ptr<cuda::Stream>& stream);
CV_EXPORTS_W void bitonicSortPairs(CV_IN_OUT cuda::GpuMat& keys, CV_IN_OUT cuda::GpuMat& values, size_t stream);
// clang-format on

}  // namespace chaoscrypt
}  // namespace cv
