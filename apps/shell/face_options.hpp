// The options of the search for faces, which pictures and video share.
#pragma once

#include "detect/finder.hpp"
#include "shell/arguments.hpp"
#include "shell/console.hpp"

namespace chaoscrypt::apps {

inline constexpr Option kFacesOption{"faces", nullptr,
                                     "Find faces, with the model that `chaoscrypt get-model` downloads. A "
                                     "detector misses some: look at the result."};

inline Options faceOptions() {
  return {{"threshold", "N",
           "The least score of a face, from 0.05 to 1. The default is 0.35, and a lower one finds more."},
          {"margin", "PERCENT", "Of a face's size, added on each side. The default is 25."},
          {"min-face", "N", "Leave out faces of fewer pixels, which saves time."},
          {"device", "auto|cpu|cuda",
           "Where faces are searched for. auto, the default, takes an NVIDIA GPU once there is enough work."},
          {"model", "FILE", "Take this YuNet file for the model.", 0, kReadsFile}};
}

inline detect::FindSettings findSettingsFrom(const Arguments& arguments) {
  detect::FindSettings settings;
  if (arguments.has("threshold")) arguments.read("threshold", settings.threshold.emplace(), 0.05, 1);
  arguments.read("min-face", settings.minSide, 1, 10000);
  if (const auto percent = arguments.integer("margin", 0, 400))
    settings.margin = static_cast<double>(*percent) / 100;
  const std::string device = arguments.text("device");
  settings.device = device == "cpu"    ? detect::Device::Cpu
                    : device == "cuda" ? detect::Device::Cuda
                                       : detect::Device::Auto;
  settings.gpuFailed = [](const Error& error) {
    say(std::string("the search goes on with the CPU, as the GPU failed: ") + error.what());
  };
  return settings;
}

}  // namespace chaoscrypt::apps
