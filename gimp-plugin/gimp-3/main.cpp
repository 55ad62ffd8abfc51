#include <libgimp/gimp.h>
#include <libgimp/gimpui.h>

#include "procedures.hpp"

namespace chaoscrypt::plugin {
namespace {

GimpValueArray* runCall(GimpProcedure* procedure, GimpProcedureConfig* config, Call call) {
  const Procedure listed = procedureNamed(gimp_procedure_get_name(procedure));
  for (const Argument& argument : listed.arguments) {
    if (argument.type == Type::Number) {
      g_object_get(config, argument.name, &call.numbers[argument.name], nullptr);
      continue;
    }
    gchar* text = nullptr;
    gboolean on = FALSE;
    g_object_get(config, argument.name, argument.type == Type::Text ? static_cast<gpointer>(&text) : &on,
                 nullptr);
    if (text != nullptr) call.texts[argument.name] = OwnedText(text).get();
    if (on != FALSE) call.switches.insert(argument.name);
  }
  const Outcome outcome = run(listed, call);
  GError* error =
      outcome.error.empty() ? nullptr : g_error_new_literal(GIMP_PLUG_IN_ERROR, 0, outcome.error.c_str());
  GimpValueArray* values = gimp_procedure_new_return_values(procedure, outcome.status, error);
  if (outcome.status != GIMP_PDB_SUCCESS || !listed.result) return values;
  const Type type = listed.result->type;
  if (type == Type::Text) GIMP_VALUES_SET_STRING(values, 1, outcome.result.text.c_str());
  if (type == Type::Image) GIMP_VALUES_SET_IMAGE(values, 1, outcome.result.image);
  if (type == Type::Count) GIMP_VALUES_SET_INT(values, 1, outcome.result.count);
  return values;
}

GimpValueArray* runOnImage(GimpProcedure* procedure, GimpRunMode mode, GimpImage* image,
                           GimpDrawable** drawables, GimpProcedureConfig* config, gpointer /*data*/) {
  const bool single = drawables != nullptr && drawables[0] != nullptr && drawables[1] == nullptr;
  return runCall(procedure, config, {mode, {image, single ? api::item(drawables[0]) : api::kNoItem}, {}, {}});
}

GimpValueArray* runAlone(GimpProcedure* procedure, GimpProcedureConfig* config, gpointer /*data*/) {
  Call call;
  g_object_get(config, "run-mode", &call.mode, nullptr);
  return runCall(procedure, config, call);
}

GimpProcedure* newProcedure(GimpPlugIn* plugIn, const Procedure& listed) {
  if (!listed.takesImage) {
    GimpProcedure* procedure =
        gimp_procedure_new(plugIn, listed.name, GIMP_PDB_PROC_TYPE_PLUGIN, runAlone, nullptr, nullptr);
    gimp_procedure_add_enum_argument(procedure, "run-mode", "Run mode", "The run mode", GIMP_TYPE_RUN_MODE,
                                     GIMP_RUN_NONINTERACTIVE, G_PARAM_READWRITE);
    gimp_procedure_set_sensitivity_mask(procedure, GIMP_PROCEDURE_SENSITIVE_ALWAYS);
    return procedure;
  }
  GimpProcedure* procedure =
      gimp_image_procedure_new(plugIn, listed.name, GIMP_PDB_PROC_TYPE_PLUGIN, runOnImage, nullptr, nullptr);
  gimp_procedure_set_image_types(procedure, "*");
  gimp_procedure_set_sensitivity_mask(procedure, GIMP_PROCEDURE_SENSITIVE_DRAWABLE |
                                                     GIMP_PROCEDURE_SENSITIVE_DRAWABLES |
                                                     GIMP_PROCEDURE_SENSITIVE_NO_DRAWABLES);
  return procedure;
}

void declareArguments(GimpProcedure* procedure, const Procedure& listed) {
  // GIMP would otherwise write the values of an interactive run into the profile folder and the image.
  const auto unsaved = static_cast<GParamFlags>(G_PARAM_READWRITE | GIMP_PARAM_DONT_SERIALIZE);
  for (const auto& [type, name, help] : listed.arguments) {
    if (type == Type::Text) gimp_procedure_add_string_argument(procedure, name, name, help, "", unsaved);
    if (type == Type::Switch)
      gimp_procedure_add_boolean_argument(procedure, name, name, help, FALSE, unsaved);
    if (type == Type::Number)
      gimp_procedure_add_double_argument(procedure, name, name, help, -G_MAXDOUBLE, G_MAXDOUBLE, -1, unsaved);
  }
  if (!listed.result) return;
  const auto& [type, name, help] = *listed.result;
  if (type == Type::Text)
    gimp_procedure_add_string_return_value(procedure, name, name, help, "", G_PARAM_READWRITE);
  if (type == Type::Image)
    gimp_procedure_add_image_return_value(procedure, name, name, help, TRUE, G_PARAM_READWRITE);
  if (type == Type::Count)
    gimp_procedure_add_int_return_value(procedure, name, name, help, 0, G_MAXINT, 0, G_PARAM_READWRITE);
}

GimpProcedure* createProcedure(GimpPlugIn* plugIn, const gchar* name) {
  const Procedure listed = procedureNamed(name);
  GimpProcedure* procedure = newProcedure(plugIn, listed);
  if (listed.menuLabel != nullptr) {
    gimp_procedure_set_menu_label(procedure, listed.menuLabel);
    gimp_procedure_add_menu_path(procedure, menuPath().c_str());
  }
  gimp_procedure_set_documentation(procedure, listed.summary, listed.help, name);
  gimp_procedure_set_attribution(procedure, kAuthors, kAuthors, kYear);
  declareArguments(procedure, listed);
  return procedure;
}

GList* queryProcedures(GimpPlugIn* /*plugIn*/) {
  GList* names = nullptr;
  for (const Procedure& procedure : procedures()) names = g_list_append(names, g_strdup(procedure.name));
  return names;
}

void initClass(gpointer type, gpointer /*data*/) {
  auto* plugIn = static_cast<GimpPlugInClass*>(type);
  plugIn->query_procedures = queryProcedures;
  plugIn->create_procedure = createProcedure;
  // The plug-in binds its own catalogue, the same way under both versions.
  plugIn->set_i18n = [](GimpPlugIn*, const gchar*, gchar**, gchar**) { return gboolean{FALSE}; };
}

}  // namespace

void api::startUi() {
  gimp_ui_init("chaoscrypt");
}

}  // namespace chaoscrypt::plugin

int main(int argc, char** argv) {
  using namespace chaoscrypt::plugin;
  prepareProcess(argv[0]);
  const GType type =
      g_type_register_static_simple(GIMP_TYPE_PLUG_IN, "ChaoscryptPlugIn", sizeof(GimpPlugInClass), initClass,
                                    sizeof(GimpPlugIn), nullptr, GTypeFlags{});
  return gimp_main(type, argc, argv);
}
