#include <libgimp/gimp.h>
#include <libgimp/gimpui.h>

#include <array>

#include "procedures.hpp"

namespace chaoscrypt::plugin {
namespace {

constexpr int kArguments = 5;

GimpParamDef parameter(GimpPDBArgType type, const Argument& argument) {
  return {type, const_cast<gchar*>(argument.name), const_cast<gchar*>(argument.help)};
}

void query() {
  const std::array<GimpParamDef, kArguments> arguments{
      parameter(GIMP_PDB_INT32,
                {"run-mode", "", "The run mode { RUN-INTERACTIVE (0), RUN-NONINTERACTIVE (1) }"}),
      parameter(GIMP_PDB_IMAGE, {"image", "", "Input image"}),
      parameter(GIMP_PDB_DRAWABLE, {"drawable", "", "Input drawable"}),
      parameter(GIMP_PDB_STRING, passphraseFileArgument()), parameter(GIMP_PDB_INT32, inPlaceArgument())};
  const GimpParamDef result = parameter(GIMP_PDB_IMAGE, resultValue());
  const std::string menu = std::string("<Image>/Filters/") + menuName();
  for (const Procedure& procedure : procedures()) {
    gimp_install_procedure(procedure.name, procedure.summary, procedure.help, kAuthors, kAuthors, kYear,
                           procedure.menuLabel, "*", GIMP_PLUGIN, kArguments, 1, arguments.data(), &result);
    if (procedure.menuLabel != nullptr) gimp_plugin_menu_register(procedure.name, menu.c_str());
  }
}

Outcome outcomeOf(const gchar* name, gint count, const GimpParam* given) {
  // A menu passes only the first three.
  if (count < 3) return {GIMP_PDB_CALLING_ERROR, api::kNoDocument, ""};
  Call call;
  call.procedure = name;
  call.mode = static_cast<GimpRunMode>(given[0].data.d_int32);
  call.target = {given[1].data.d_image, given[2].data.d_drawable};
  if (count > 3 && given[3].data.d_string != nullptr) call.passphraseFile = given[3].data.d_string;
  call.inPlace = count > 4 && given[4].data.d_int32 != 0;
  // Without it, libgimp hands over every drawable in 8 bits.
  gimp_plugin_enable_precision();
  return run(call);
}

void runProcedure(const gchar* name, gint count, const GimpParam* given, gint* resultCount,
                  GimpParam** results) {
  // libgimp reads them after the return.
  static Outcome outcome;
  static std::array<GimpParam, 2> values;
  outcome = outcomeOf(name, count, given);
  values[0].type = GIMP_PDB_STATUS;
  values[0].data.d_status = outcome.status;
  if (outcome.status == GIMP_PDB_SUCCESS) {
    values[1].type = GIMP_PDB_IMAGE;
    values[1].data.d_image = outcome.image;
  } else {
    values[1].type = GIMP_PDB_STRING;
    values[1].data.d_string = outcome.error.data();
  }
  *resultCount = outcome.status == GIMP_PDB_SUCCESS || !outcome.error.empty() ? 2 : 1;
  *results = values.data();
}

}  // namespace

void api::startUi() {
  gimp_ui_init("chaoscrypt", FALSE);
}

}  // namespace chaoscrypt::plugin

int main(int argc, char** argv) {
  using namespace chaoscrypt::plugin;
  prepareProcess(argv[0]);
  const GimpPlugInInfo info{nullptr, nullptr, query, runProcedure};
  return gimp_main(&info, argc, argv);
}
