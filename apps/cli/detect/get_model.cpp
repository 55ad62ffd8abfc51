// chaoscrypt get-model.
#include <algorithm>

#include "commands/commands.hpp"
#include "detect/models.hpp"
#include "files/input_file.hpp"
#include "shell/console.hpp"

namespace chaoscrypt::apps::cli {
namespace {

std::vector<const detect::Model*> modelsFrom(const Arguments& arguments) {
  std::vector<const detect::Model*> models;
  for (const std::string& name : arguments.operands()) {
    for (const detect::Model* model : detect::modelsNamed(name)) {
      if (std::count(models.begin(), models.end(), model) == 0) models.push_back(model);
    }
  }
  if (models.empty()) return {&detect::kFaceModel};
  if (models.size() > 1 && arguments.has("from"))
    throw Failure(Status::Usage, "--from gives one file, so name one model: face, objects or lettering.");
  return models;
}

void getModel(const detect::Model& model, const Arguments& arguments) {
  try {
    say(detect::findModel(model) + ": the " + model.name + " model is already there.");
    return;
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
}

Status getModels(const Arguments& arguments) {
  for (const detect::Model* model : modelsFrom(arguments)) getModel(*model, arguments);
  return Status::Done;
}

}  // namespace

Command getModelCommand() {
  return {"get-model",
          "Download the finders' models. No other command uses the network.",
          "[faces|plates|people|any-text|all]...\n[face|objects|lettering] --from URL",
          {{"from", "URL",
            "A mirror's http, https or file address for one model, or - for standard input. The "
            "SHA-256 is checked all the same."}},
          "  chaoscrypt get-model\n"
          "  CHAOSCRYPT_MODELS=/srv/models chaoscrypt get-model plates people\n",
          getModels};
}

}  // namespace chaoscrypt::apps::cli
