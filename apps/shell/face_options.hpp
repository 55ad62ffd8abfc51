// The options of the search for faces, which pictures and video share.
#pragma once

#include "shell/arguments.hpp"
#include "shell/console.hpp"
#include "shell/find_options.hpp"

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

}  // namespace chaoscrypt::apps
