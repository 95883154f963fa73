/* Fewer texels for what nobody sees: the inside of a barrel, the bed of a stone. */
#pragma once

#include "asset/asset.h"

/* Before packing, multiplies the UVs of hidden faces by `density`, and gives them charts of their
 * own. A face is hidden if next to no ray from it leaves the asset. The ground hides nothing, since
 * a prop may be tipped over; nor does glass, a cut-out, or a part that moves against the face. */
void tn_shrink_hidden_charts(tn_asset *asset, double density);
