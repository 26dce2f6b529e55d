// OGRE's material scripts, as the mods of Rigs of Rods use them.
#ifndef RS_MODEL_SCRIPTS_H
#define RS_MODEL_SCRIPTS_H

#include "model/finish.h"

typedef struct model_scripts model_scripts;

// Reads every .material file, since a material's name says nothing of its file. NULL on failure.
model_scripts *rs_model_read_scripts(model_builder *b);
void rs_model_close_scripts(model_scripts *scripts); // NULL is allowed

// False if none of them defines it.
bool rs_model_script_finish(model_builder *b, model_scripts *scripts, rs_slice name, model_finish *finish);

#endif
