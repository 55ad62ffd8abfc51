// The models that finders run: where each is kept, and how it gets there.
#pragma once

#include <array>
#include <functional>
#include <string>
#include <vector>

#include "files/descriptor.hpp"

namespace chaoscrypt::detect {

struct Model {
  const char* name;
  const char* address;  ///< It ends in the file's name.
  std::uint64_t bytes;  ///< Of the largest file that is accepted.
  const char* sha256;
  const char* terms;             ///< For whoever is about to download it.
  const char* otherSha256 = "";  ///< Of another export of the same network, which is accepted too.
};

inline constexpr Model kFaceModel{
    "face",
    "https://huggingface.co/opencv/face_detection_yunet/resolve/main/face_detection_yunet_2023mar.onnx",
    232589, "8f2383e4dd3cfbb4553ea8718107fc0423210dc964f9f4280604804ed2552fa4",
    "YuNet is by Wei Wu, Hanyang Peng and Shiqi Yu, under the MIT licence. "
    "It was trained on WIDER FACE, whose own terms are non-commercial."};

/// Finds people and vehicles.
inline constexpr Model kObjectModel{
    "objects",
    "https://github.com/Megvii-BaseDetection/YOLOX/releases/download/0.1.1rc0/yolox_nano.onnx",
    3660092,
    "c789161ed43c8269fcd4e67c67eeeb4e80c622da2eb296a20bc6007bd18a0b7d",
    "YOLOX-Nano is by Megvii, under the Apache 2.0 licence. It was trained on COCO.",
    "695e750a5d5754bb5a8d5325643b59282191a7e7a564e435a415fd3c578eab14"};

/// Finds lettering, and does not read it.
inline constexpr Model kLetteringModel{
    "lettering",
    "https://www.modelscope.cn/models/RapidAI/RapidOCR/resolve/v3.10.0/onnx/PP-OCRv6/det/"
    "PP-OCRv6_det_small.onnx",
    9929594, "090f04abcd9d9a7498bc4ebf677e4cb9bdce1fe4197ddb7e529f1ef44e1ff94f",
    "PP-OCRv6's detector is by Baidu, in RapidOCR's conversion, under the Apache 2.0 licence."};

inline constexpr std::array kModels{&kFaceModel, &kObjectModel, &kLetteringModel};

/// The model is not in its folder, or is damaged. A download mends that, and the message names the command.
struct MissingModel : FileError {
  using FileError::FileError;
};

/// ONNX Runtime is not installed, or this build is without it. The message names the command that gets it.
struct MissingRuntime : Error {
  using Error::Error;
};

/// For a model's name, the name of a finder's option such as "plates", or "all". Throws BadArgument for
/// another.
std::vector<const Model*> modelsNamed(const std::string& name);

/// Whether these are the model's bytes.
bool isModel(const Model& model, ByteSpan bytes);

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
