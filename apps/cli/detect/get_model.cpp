// chaoscrypt get-model.
#include "commands/commands.hpp"
#include "detect/face_model.hpp"
#include "files/input_file.hpp"
#include "shell/console.hpp"

namespace chaoscrypt::apps::cli {
namespace {

Status getModel(const Arguments& arguments) {
  try {
    say(detect::findFaceModel() + ": the face model is already there.");
    return Status::Done;
  } catch (const detect::MissingModel&) {
    say(detect::kFaceModelTerms);
  }
  const std::string from = arguments.has("from") ? arguments.text("from") : detect::kFaceModelAddress;
  try {
    say((from == "-" ? detect::keepFaceModel(InputFile(from).contents(), inputName(from))
                     : detect::downloadFaceModel(from)) +
        ": saved, and its SHA-256 is right.");
  } catch (const Error& error) {
    throw Failure(Status::InputOutput,
                  error.what() + (" You can also get the file in another way, and put it at " +
                                  detect::faceModelPath() + "."));
  }
  return Status::Done;
}

}  // namespace

Command getModelCommand() {
  return {"get-model",
          "Download the model for --faces. No other command uses the network.",
          "[--from URL]",
          {{"from", "URL",
            "A mirror's http, https or file address instead of huggingface.co, or - for standard input. The "
            "SHA-256 is checked all the same."}},
          "  chaoscrypt get-model\n"
          "  CHAOSCRYPT_MODELS=/srv/models chaoscrypt get-model\n",
          getModel,
          false};
}

}  // namespace chaoscrypt::apps::cli
