// chaoscrypt get-model.
#include "commands/commands.hpp"
#include "detect/models.hpp"
#include "files/input_file.hpp"
#include "shell/console.hpp"

namespace chaoscrypt::apps::cli {
namespace {

const detect::Model& modelNamed(const std::vector<std::string>& words) {
  std::vector<std::string> names;
  for (const detect::Model* model : detect::kModels) {
    if (words.empty() || words == std::vector<std::string>{model->name}) return *model;
    names.emplace_back(model->name);
  }
  throw Failure(Status::Usage, "name one of the models: " + listText(names) + ".");
}

Status getModel(const Arguments& arguments) {
  const detect::Model& model = modelNamed(arguments.operands());
  try {
    say(detect::findModel(model) + ": the " + model.name + " model is already there.");
    return Status::Done;
  } catch (const detect::MissingModel&) {
    say(model.terms);
  }
  const std::string from = arguments.has("from") ? arguments.text("from") : model.address;
  try {
    say((from == "-" ? detect::keepModel(model, InputFile(from).contents(), inputName(from))
                     : detect::downloadModel(model, from)) +
        ": saved, and its SHA-256 is right.");
  } catch (const Error& error) {
    throw Failure(Status::InputOutput,
                  error.what() + (" You can also get the file in another way, and put it at " +
                                  detect::modelPath(model) + "."));
  }
  return Status::Done;
}

}  // namespace

Command getModelCommand() {
  return {"get-model",
          "Download the model for --faces. No other command uses the network.",
          "[NAME] [--from URL]",
          {{"from", "URL",
            "A mirror's http, https or file address instead of huggingface.co, or - for standard input. The "
            "SHA-256 is checked all the same."}},
          "  chaoscrypt get-model\n"
          "  CHAOSCRYPT_MODELS=/srv/models chaoscrypt get-model\n",
          getModel};
}

}  // namespace chaoscrypt::apps::cli
