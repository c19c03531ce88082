// Cairn: the whole public interface. base.h states the rules that every call follows.
#ifndef CAIRN_CAIRN_H
#define CAIRN_CAIRN_H

#include "base.h"
#include "body.h"
#include "compound.h"
#include "draw.h"
#include "events.h"
#include "fluid.h"
#include "geometry.h"
#include "height_field.h"
#include "human.h"
#include "human_shape.h"
#include "ids.h"
#include "joint.h"
#include "joint_kinds.h"
#include "loop.h"
#include "mass.h"
#include "material.h"
#include "maths.h"
#include "mesh.h"
#include "mover.h"
#include "query.h"
#include "recording.h"
#include "save.h"
#include "scheduler.h"
#include "shape.h"
#include "six_dof_joint.h"
#include "snapshot.h"
#include "split.h"
#include "world.h"

#endif
