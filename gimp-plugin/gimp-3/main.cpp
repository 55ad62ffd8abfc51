#include <libgimp/gimp.h>
#include <libgimp/gimpui.h>

#include "editor/owned.hpp"
#include "procedures.hpp"

namespace chaoscrypt::plugin {
namespace {

GimpValueArray* runProcedure(GimpProcedure* procedure, GimpRunMode mode, GimpImage* image,
                             GimpDrawable** drawables, GimpProcedureConfig* config, gpointer /*data*/) {
  gchar* file = nullptr;
  gboolean inPlace = FALSE;
  g_object_get(config, passphraseFileArgument().name, &file, inPlaceArgument().name, &inPlace, nullptr);
  const OwnedText ownedFile(file);
  const bool single = drawables != nullptr && drawables[0] != nullptr && drawables[1] == nullptr;

  const Outcome outcome = run({gimp_procedure_get_name(procedure),
                               mode,
                               {image, single ? api::item(drawables[0]) : api::kNoItem},
                               file == nullptr ? "" : file,
                               inPlace != FALSE});
  GError* error =
      outcome.error.empty() ? nullptr : g_error_new_literal(GIMP_PLUG_IN_ERROR, 0, outcome.error.c_str());
  GimpValueArray* values = gimp_procedure_new_return_values(procedure, outcome.status, error);
  if (outcome.status == GIMP_PDB_SUCCESS) GIMP_VALUES_SET_IMAGE(values, 1, outcome.image);
  return values;
}

void declareArguments(GimpProcedure* procedure) {
  // GIMP would otherwise write the values of an interactive run into the profile folder and the image.
  const auto unsaved = static_cast<GParamFlags>(G_PARAM_READWRITE | GIMP_PARAM_DONT_SERIALIZE);
  const Argument file = passphraseFileArgument();
  const Argument inPlace = inPlaceArgument();
  const Argument result = resultValue();
  gimp_procedure_add_string_argument(procedure, file.name, file.label, file.help, "", unsaved);
  gimp_procedure_add_boolean_argument(procedure, inPlace.name, inPlace.label, inPlace.help, FALSE, unsaved);
  gimp_procedure_add_image_return_value(procedure, result.name, result.label, result.help, FALSE,
                                        G_PARAM_READWRITE);
}

GimpProcedure* createProcedure(GimpPlugIn* plugIn, const gchar* name) {
  for (const Procedure& listed : procedures()) {
    if (g_strcmp0(listed.name, name) != 0) continue;
    GimpProcedure* procedure =
        gimp_image_procedure_new(plugIn, name, GIMP_PDB_PROC_TYPE_PLUGIN, runProcedure, nullptr, nullptr);
    gimp_procedure_set_image_types(procedure, "*");
    gimp_procedure_set_sensitivity_mask(procedure, GIMP_PROCEDURE_SENSITIVE_DRAWABLE |
                                                       GIMP_PROCEDURE_SENSITIVE_DRAWABLES |
                                                       GIMP_PROCEDURE_SENSITIVE_NO_DRAWABLES);
    if (listed.menuLabel != nullptr) {
      gimp_procedure_set_menu_label(procedure, listed.menuLabel);
      gimp_procedure_add_menu_path(procedure, (std::string("<Image>/Filters/") + menuName()).c_str());
    }
    gimp_procedure_set_documentation(procedure, listed.summary, listed.help, name);
    gimp_procedure_set_attribution(procedure, kAuthors, kAuthors, kYear);
    declareArguments(procedure);
    return procedure;
  }
  return nullptr;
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
