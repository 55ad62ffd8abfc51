// What works on a GPU even with an OpenCV that has no CUDA.
#include "opencv/gpu_fixture.hpp"

namespace chaoscrypt::test {
namespace {

using Wrapped = KeyedGpuTest;

TEST_F(Wrapped, ADevicePointerAndARawStreamNeedNoCudaInOpenCv) {
  const cv::Mat plain = noiseMat({512, 512}, CV_8UC3);
  const cuda::Memory memory = cuda::allocateDevice(plain.total() * 3);
  const cuda::OwnedStream stream = cuda::createStream();
  GpuMat frame(plain.size(), plain.type(), memory.get());
  ASSERT_EQ(cudaMemcpyAsync(frame.data, plain.data, plain.total() * 3, cudaMemcpyDefault, stream.get()),
            cudaSuccess);
  const cc::Envelope envelope = encryptor->encryptAsync(frame, frame, stream.get())->wait();
  cv::Mat restored;
  decryptor->decryptDetached(onHost(frame), restored, envelope);
  EXPECT_TRUE(sameMat(restored, plain));
  decryptor->decryptAsync(frame, frame, envelope, stream.get())->wait();
  EXPECT_TRUE(sameMat(onHost(frame), plain));
}

TEST_F(Wrapped, AMatGoesThroughTheGpuPinnedOrNot) {
  cc::EncryptParams encrypting;
  cc::DecryptParams decrypting;
  encrypting.viaGpu = decrypting.viaGpu = true;
  for (const int type : {CV_8UC3, CV_32FC4}) {
    const cv::Mat plain = noiseMat({301, 200}, type);
    const cuda::Memory memory = cuda::allocatePinned(2 * plain.total() * plain.elemSize());
    for (const cv::Mat& both : {cv::Mat(400, 301, type), cv::Mat(400, 301, type, memory.get())}) {
      cv::Mat first = both.rowRange(0, 200);
      cv::Mat second = both.rowRange(200, 400);
      plain.copyTo(first);
      const cc::Envelope envelope = encryptor->encryptDetached(first, second, cv::noArray(), encrypting);
      decryptor->decryptDetached(second, second, envelope, decrypting);
      EXPECT_TRUE(sameMat(both.rowRange(200, 400), plain));
      cv::Mat image;
      encryptor->encrypt(first, image, cv::noArray(), encrypting);
      decryptor->decrypt(image, image, decrypting);
      EXPECT_TRUE(sameMat(image, plain));
    }
  }
}

}  // namespace
}  // namespace chaoscrypt::test
