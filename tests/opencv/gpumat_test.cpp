#include <atomic>
#include <numeric>
#include <thread>

#include "opencv/gpumat_fixture.hpp"

namespace chaoscrypt::test {
namespace {

TEST_F(GpuMats, APhotographGoesThroughAStream) {
  cv::cuda::Stream stream;
  GpuMat frame;
  GpuMat cipher;
  GpuMat restored;
  frame.upload(photo, stream);
  const auto job = encryptor->encryptAsync(frame, cipher, stream, "camera 1, frame 42");
  const cc::Envelope envelope = job->wait();
  EXPECT_TRUE(job->done());
  EXPECT_GT(cv::norm(onHost(cipher), photo, cv::NORM_L1) / photo.total() / 3, 60);
  EXPECT_EQ(
      errorOf([&] { decryptor->decryptAsync(cipher, restored, envelope, stream, "camera 1, frame 43"); }),
      cc::ERROR_DAMAGED);
  decryptor->decryptAsync(cipher, restored, envelope, stream, "camera 1, frame 42")->wait();
  EXPECT_TRUE(sameMat(onHost(restored), photo));
}

TEST_F(GpuMats, EveryTypeOpensOnTheOtherBackEnd) {
  cc::EncryptParams exact;
  exact.snap = false;
  for (const int type : allTypes()) {
    for (const bool masked : {false, true}) {
      SCOPED_TRACE(type);
      const cv::Mat plain = noiseMat({129, 3}, type);
      const cv::Mat mask = masked ? cv::Mat(noiseMat(plain.size(), CV_8U) > 100) : cv::Mat();
      GpuMat image(plain);
      cv::Mat host;
      encryptor->encrypt(image, image, masked ? cv::_InputArray(mask) : cv::_InputArray(), exact);
      decryptor->decrypt(onHost(image), host);
      ASSERT_TRUE(sameMat(host, plain));

      encryptor->encrypt(plain, host, mask, exact);
      decryptor->decrypt(GpuMat(host), image);
      ASSERT_TRUE(sameMat(onHost(image), plain));

      const cc::Envelope envelope = masked ? encryptor->encryptDetached(image, image, GpuMat(mask), exact)
                                           : encryptor->encryptDetached(image, image);
      decryptor->decryptDetached(onHost(image), host, envelope);
      ASSERT_TRUE(sameMat(host, plain));
      decryptor->decryptDetached(image, image, envelope);
      ASSERT_TRUE(sameMat(onHost(image), plain));
    }
  }
}

TEST_F(GpuMats, OpaqueAlphaGetsTheCpusRows) {
  cv::Mat plain = noiseMat({256, 256}, CV_8UC4);
  plain |= cv::Scalar(0, 0, 0, 255);
  cv::Mat onCpu;
  encryptor->encrypt(plain, onCpu);
  GpuMat image(plain);
  encryptor->encrypt(image, image);
  EXPECT_EQ(image.size(), onCpu.size());
  cv::Mat restored;
  decryptor->decrypt(onHost(image), restored);
  EXPECT_TRUE(sameMat(restored, plain));
  decryptor->decrypt(GpuMat(onCpu), image);
  EXPECT_TRUE(sameMat(onHost(image), plain));
}

TEST_F(GpuMats, RegionsGrowAsOnTheCpu) {
  const std::vector<cv::Rect> face{{161, 50, 130, 140}};
  cv::Mat onCpu;
  const std::vector<cv::Rect> grown =
      cc::inspectEnvelope(encryptor->encryptDetached(photo, onCpu, face)).region;
  EXPECT_NE(grown, face);
  GpuMat image(photo);
  EXPECT_EQ(cc::inspectEnvelope(encryptor->encryptAsync(image, image, nullptr, face)->wait()).region, grown);
}

TEST_F(GpuMats, WithTheModelAViewIsSearchedForFacesWhereItLies) {
  if (std::getenv("CHAOSCRYPT_MODELS") == nullptr) GTEST_SKIP() << "CHAOSCRYPT_MODELS is not set";
  const cv::Ptr<cc::FaceFinder> finder = cc::FaceFinder::create();
  const cv::Rect place(7, 9, 401, 300);
  std::vector<float> onCpu;
  std::vector<float> onGpu;
  const std::vector<cv::Rect> wanted = finder->findWithScores(photo(place), onCpu);
  const std::vector<cv::Rect> given = finder->findWithScores(GpuMat(photo)(place), onGpu);
  ASSERT_FALSE(wanted.empty() || given.empty());
  EXPECT_GT((given[0] & wanted[0]).area(), 0.9 * (given[0] | wanted[0]).area());
  EXPECT_NEAR(onGpu[0], onCpu[0], 0.02);
  EXPECT_NE(onGpu[0], onCpu[0]) << "a score in half precision shows that the GPU searched";

  const cv::Mat gray = cv::imread("test_data/astronaut.png", cv::IMREAD_GRAYSCALE);
  EXPECT_EQ(finder->find(GpuMat(gray)), finder->find(gray));
}

TEST_F(GpuMats, AViewChangesOnlyItsOwnPixels) {
  const GpuMat parent(photo);
  const cv::Rect place(7, 9, 5, 5);
  GpuMat view = parent(place);
  const cc::Envelope envelope = encryptor->encryptDetached(view, view);
  cv::Mat host = onHost(parent);
  EXPECT_FALSE(sameMat(host, photo));
  decryptor->decryptDetached(host(place), host(place), envelope);
  EXPECT_TRUE(sameMat(host, photo));
}

TEST_F(GpuMats, OpensAnRgbWritersImageTurnedLayeredOrDamaged) {
  const auto swapped = [](const cv::Mat& image) {
    cv::Mat result(image.size(), image.type());
    cv::mixChannels(image, result, {0, 2, 1, 1, 2, 0});
    return result;
  };
  cc::EncryptParams params;
  params.rgb = true;
  cv::Mat sealed;
  encryptor->encrypt(swapped(photo), sealed, cv::noArray(), params);
  GpuMat image(swapped(sealed));
  encryptor->encrypt(image, image);
  EXPECT_EQ(decryptor->decrypt(image, image).layersLeft, 1);
  EXPECT_EQ(decryptor->decrypt(GpuMat(cv::Mat(onHost(image).t())), image).layersLeft, 0);
  EXPECT_TRUE(sameMat(onHost(image), photo));

  encryptor->encrypt(photo, sealed);
  sealed.at<cv::Vec3b>(5, 5)[0] ^= 1;
  GpuMat restored;
  EXPECT_EQ(errorOf([&] { decryptor->decrypt(GpuMat(sealed), restored); }), cc::ERROR_DAMAGED);
  EXPECT_EQ(errorOf([&] { cc::decrypt(GpuMat(sealed), restored, cc::Key::generate()); }),
            cc::ERROR_WRONG_KEY);
  EXPECT_TRUE(restored.empty());
  cc::DecryptParams salvage;
  salvage.recovery = cc::RECOVERY_SALVAGE;
  const cc::Report report = decryptor->decrypt(GpuMat(sealed), restored, salvage);
  EXPECT_EQ(cv::norm(onHost(restored), photo, cv::NORM_L1, ~report.damage), 0);
}

TEST_F(GpuMats, LayersAreCountedAsOnTheCpu) {
  for (const cv::Mat& picture : {photo, cv::Mat(cv::repeat(photo, 2, 3)(cv::Rect(0, 0, 1403, 901)))}) {
    for (const bool robust : {false, true}) {
      cc::EncryptParams params;
      params.robust = robust && cc::haveRobust();
      cv::Mat inner;
      encryptor->encrypt(picture, inner, std::vector<cv::Rect>{{16, 16, 32, 32}}, params);
      for (int turn = 0; turn < 8; ++turn) {
        turn % 2 == 0 ? cv::transpose(inner.clone(), inner) : cv::flip(inner.clone(), inner, 0);
        GpuMat image(inner);
        encryptor->encrypt(image, image);
        EXPECT_EQ(cc::inspect(image).layers, 2);
        EXPECT_EQ(decryptor->decrypt(image, image).layersLeft, 1);
      }
    }
  }
}

template <class Number>
void checkSort(int type) {
  cv::Mat_<Number> keys(3, 3001);
  cv::randu(keys, -1e6, 1e6);
  cv::Mat_<int> indices(keys.size());
  std::iota(indices.begin(), indices.end(), 0);
  GpuMat deviceKeys = cv::cuda::createContinuous(keys.size(), type);
  GpuMat deviceValues = cv::cuda::createContinuous(keys.size(), CV_32S);
  deviceKeys.upload(keys);
  deviceValues.upload(indices);
  cc::bitonicSortPairs(deviceKeys, deviceValues, cv::cuda::Stream::Null());
  const cv::Mat_<Number> sorted = onHost(deviceKeys);
  indices = onHost(deviceValues);
  for (int i = 0; i < 3 * 3001; ++i) ASSERT_EQ(keys(indices(i)), sorted(i));
  deviceKeys.upload(keys);
  cc::bitonicSort(deviceKeys, cv::cuda::Stream::Null());
  std::sort(keys.begin(), keys.end());
  EXPECT_TRUE(sameMat(sorted, keys));
  EXPECT_TRUE(sameMat(onHost(deviceKeys), keys));
}

TEST_F(GpuMats, SortsSignedNumbersAndFloats) {
  checkSort<int>(CV_32S);
  checkSort<float>(CV_32F);
  checkSort<double>(CV_64F);
  GpuMat pitched(3, 129, CV_32S);
  EXPECT_EQ(errorOf([&] { cc::bitonicSort(pitched, nullptr); }), cc::ERROR_BAD_ARGUMENT);
}

// Sanitizers run every launch to its end, which would never come here.
TEST_F(GpuMats, UnsanitizedAWarmCallNeitherWaitsNorAllocates) {
  const cuda::OwnedStream stream = cuda::createStream();
  GpuMat frame(photo);
  const std::vector<cv::Rect> faces{{10, 10, 100, 100}, {200, 50, 80, 80}};
  const cc::Envelope warm = encryptor->encryptAsync(frame, frame, stream.get(), faces)->wait();
  GpuMat restored;
  decryptor->decryptAsync(frame, restored, warm, stream.get())->wait();

  // The stream is held until both calls have returned.
  std::atomic<bool> released{false};
  const auto hold = [](void* flag) {
    while (!*static_cast<std::atomic<bool>*>(flag)) std::this_thread::yield();
  };
  std::size_t freeBefore = 0;
  std::size_t freeAfter = 0;
  std::size_t total = 0;
  ASSERT_EQ(cudaMemGetInfo(&freeBefore, &total), cudaSuccess);
  ASSERT_EQ(cudaLaunchHostFunc(stream.get(), hold, &released), cudaSuccess);
  const auto opening = decryptor->decryptAsync(frame, restored, warm, stream.get());
  const auto sealing = encryptor->encryptAsync(restored, restored, stream.get(), faces);
  EXPECT_FALSE(opening->done() || sealing->done());
  released = true;
  const cc::Envelope envelope = sealing->wait();
  ASSERT_EQ(cudaMemGetInfo(&freeAfter, &total), cudaSuccess);
  EXPECT_EQ(freeAfter, freeBefore);
  decryptor->decryptDetached(restored, restored, envelope);
  EXPECT_TRUE(sameMat(onHost(restored), photo));
}

TEST_F(GpuMats, TheRobustFormPassesThroughTheHost) {
  if (!cc::haveRobust()) GTEST_SKIP() << "this build has no libwebp or no libfec";
  cc::EncryptParams params;
  params.robust = true;
  GpuMat image(photo);
  encryptor->encrypt(image, image, cv::noArray(), params);
  EXPECT_TRUE(cc::inspect(image).robust);
  EXPECT_TRUE(decryptor->decrypt(image, image).robust);
  EXPECT_GT(cv::PSNR(onHost(image), photo), 32);
}

TEST_F(GpuMats, EightStreamsShareAnEncryptorWhileRegionsMove) {
  std::vector<std::thread> threads(8);
  for (int t = 0; t < 8; ++t) {
    threads[t] = std::thread([&, t] {
      cv::cuda::Stream stream;
      GpuMat frame;
      GpuMat cipher;
      frame.upload(photo, stream);
      for (int i = 0; i < 12; ++i) {
        const std::vector<cv::Rect> faces{{t, i, 200 + i, 200}, {300, 300, i % 2 * 100, 100}};
        encryptor->encryptAsync(frame, cipher, stream);  // A job may be dropped.
        const cc::Envelope envelope = encryptor->encryptAsync(frame, cipher, stream, faces)->wait();
        decryptor->decryptAsync(cipher, frame, envelope, stream)->wait();
      }
      EXPECT_TRUE(sameMat(onHost(frame), photo));
    });
  }
  for (std::thread& thread : threads) thread.join();
}

}  // namespace
}  // namespace chaoscrypt::test
