#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <opencv2/chaoscrypt.hpp>
#include <opencv2/imgcodecs.hpp>
#include <string>

namespace cc = cv::chaoscrypt;

/// Runs an example from the manual in a new folder that holds photo.png, with the variables that examples
/// assume.
class Example : public testing::Test {
 protected:
  void SetUp() override {
    std::string name = (std::filesystem::temp_directory_path() / "chaoscrypt-example-XXXXXX").string();
    ASSERT_NE(mkdtemp(name.data()), nullptr);
    folder_ = name;
    std::filesystem::copy_file("test_data/astronaut.png", folder_ / "photo.png");
    std::filesystem::current_path(folder_);
    photo = cv::imread("photo.png");
    faceMask = cv::Mat::zeros(photo.size(), CV_8U);
    faceMask(cv::Rect(160, 50, 130, 140)) = 255;
  }

  void TearDown() override {
    std::filesystem::current_path(start_);
    if (!folder_.empty()) std::filesystem::remove_all(folder_);
  }

  const std::string passphrase = "correct horse battery staple";
  cv::Mat photo;
  cv::Mat faceMask;
  cv::Mat sealed;
  cv::Mat restored;

 private:
  const std::filesystem::path start_ = std::filesystem::current_path();
  std::filesystem::path folder_;
};

class GpuExample : public Example {
 protected:
  void SetUp() override {
    if (!cc::haveGpu() || cv::cuda::getCudaEnabledDeviceCount() <= 0)
      GTEST_SKIP() << "needs a GPU and an OpenCV with CUDA";
    Example::SetUp();
  }
};
