// The models that finders run: where each is kept, and how it gets there.
#pragma once

#include <array>
#include <functional>
#include <string>

#include "files/descriptor.hpp"

namespace chaoscrypt::detect {

struct Model {
  const char* name;
  const char* address;  ///< It ends in the file's name.
  std::uint64_t bytes;
  const char* sha256;
  const char* terms;  ///< For whoever is about to download it.
};

inline constexpr Model kFaceModel{
    "face",
    "https://huggingface.co/opencv/face_detection_yunet/resolve/main/face_detection_yunet_2023mar.onnx",
    232589, "8f2383e4dd3cfbb4553ea8718107fc0423210dc964f9f4280604804ed2552fa4",
    "YuNet is by Wei Wu, Hanyang Peng and Shiqi Yu, under the MIT licence. "
    "It was trained on WIDER FACE, whose own terms are non-commercial."};

inline constexpr std::array kModels{&kFaceModel};

/// The model is not in its folder, or is damaged. A download mends that, and the message names the command.
struct MissingModel : FileError {
  using FileError::FileError;
};

/// In the folder that CHAOSCRYPT_MODELS names, or else in the user's data folder. It need not exist.
std::string modelPath(const Model& model);

/// That path, once the file's SHA-256 has been checked; or a MissingModel.
std::string findModel(const Model& model);

/// Called about once a second or more often, with the bytes so far. It returns false to give up.
using DownloadProgress = std::function<bool(std::uint64_t bytes)>;

/// Checks the bytes, and only then puts them at modelPath(), which it returns. `source` is for messages.
std::string keepModel(const Model& model, ByteSpan bytes, const std::string& source);

/// The same from an http, https or file address. It needs libcurl.
std::string downloadModel(const Model& model, const std::string& address,
                          const DownloadProgress& progress = {});

}  // namespace chaoscrypt::detect
