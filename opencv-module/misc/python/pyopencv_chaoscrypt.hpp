// Compiled into OpenCV's cv2.cpp, as C++11, ahead of the generated wrappers. The names are the generator's.
#ifdef HAVE_OPENCV_CHAOSCRYPT

#include "opencv2/chaoscrypt.hpp"

typedef std::vector<cv::chaoscrypt::Key> vector_Key;

namespace cv {
namespace chaoscrypt {

static CUstream_st* handleOf(const Ptr<cuda::Stream>& stream) {
  return stream ? static_cast<CUstream_st*>(stream->cudaPtr()) : nullptr;
}

/// The number that CuPy and PyTorch give for a stream.
static CUstream_st* handleOf(size_t stream) {
  return reinterpret_cast<CUstream_st*>(stream);
}

template <class Stream>
static Ptr<EncryptJob> cv_chaoscrypt_Encryptor_encryptAsync(const Ptr<Encryptor>& self,
                                                            const cuda::GpuMat& src, cuda::GpuMat& dst,
                                                            const Stream& stream, InputArray region,
                                                            const EncryptParams& params) {
  return self->encryptAsync(src, dst, handleOf(stream), region, params);
}

template <class Stream>
static Ptr<DecryptJob> cv_chaoscrypt_Decryptor_decryptAsync(const Ptr<Decryptor>& self,
                                                            const cuda::GpuMat& src, cuda::GpuMat& dst,
                                                            const Envelope& envelope, const Stream& stream,
                                                            const DecryptParams& params) {
  return self->decryptAsync(src, dst, envelope, handleOf(stream), params);
}

template <class Stream>
static void bitonicSort(cuda::GpuMat& keys, const Stream& stream) {
  bitonicSort(keys, handleOf(stream));
}

template <class Stream>
static void bitonicSortPairs(cuda::GpuMat& keys, cuda::GpuMat& values, const Stream& stream) {
  bitonicSortPairs(keys, values, handleOf(stream));
}

}  // namespace chaoscrypt
}  // namespace cv

#endif
