"""Writes small FBX files in the text form."""

SECOND = 46186158000


def array(name, values):
    return f"{name}: *{len(values)} {{\n a: {','.join(map(str, values))}\n}}\n"


def properties(values):
    """Underscores in a name stand for spaces, unless it has a bar."""
    def spelt(value):
        return f'"{value}"' if isinstance(value, str) else ",".join(map(str, value)) if isinstance(value, tuple) else value

    return "Properties70: {\n" + "".join(f'P: "{name if "|" in name else name.replace("_", " ")}", "", "", "A",{spelt(value)}\n'
                                         for name, value in values.items()) + "}\n"


def layer(kind, name, values, mapping="ByPolygonVertex", more=""):
    return (f'LayerElement{kind}: 0 {{\nMappingInformationType: "{mapping}"\nReferenceInformationType: "Direct"\n'
            f"{more}{array(name, values)}}}\n")


class Fbx:
    """Its unit is a metre unless `settings` say otherwise."""

    def __init__(self, creator="FBX SDK/FBX Plugins", **settings):
        self.head = (f'; FBX 7.4.0 project file\nFBXHeaderExtension: {{\nFBXVersion: 7400\nCreator: "{creator}"\n}}\n'
                     f'GlobalSettings: {{\n{properties({"UnitScaleFactor": 100, **settings})}}}\n')
        self.objects, self.links = [], []

    def link(self, member, owner, to=""):
        self.links.append(f'C: "OP",{member},{owner}, "{to}"\n' if to else f'C: "OO",{member},{owner}\n')

    def add(self, kind, name, subtype="", owner=None, to="", body="", **values):
        number = 2 ** 60 + len(self.objects)  # neighbours that a double cannot tell apart
        self.objects.append(f'{kind}: {number}, "{kind}::{name}", "{subtype}" {{\n{properties(values)}{body}}}\n')
        if owner is not None:
            self.link(number, owner, to)
        return number

    def square(self, name, owner=0, layers="", **values):
        """A model and its geometry, from the origin to (1, 1, 0)."""
        model = self.add("Model", name, "Mesh", owner, **values)
        body = array("Vertices", [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0]) + array("PolygonVertexIndex", [0, 1, 2, -4])
        return model, self.add("Geometry", "", "Mesh", model, body=body + layers)

    def take(self, name, **values):
        return self.add("AnimationLayer", "base", owner=self.add("AnimationStack", name, **values))

    def curve(self, take, target, to, axis, keys, more=""):
        node = self.add("AnimationCurveNode", "", owner=take)
        self.link(node, target, to)
        self.add("AnimationCurve", "", owner=node, to=f"d|{axis}",
                 body=array("KeyTime", [round(SECOND * time) for time in keys]) + array("KeyValueFloat", [*keys.values()]) + more)

    def text(self):
        return f'{self.head}Objects: {{\n{"".join(self.objects)}}}\nConnections: {{\n{"".join(self.links)}}}\n'


def rigged():
    """A square whose top edge follows a bone that turns, and that has a blend shape."""
    fbx = Fbx()
    model, geometry = fbx.square("flag", layers=layer("UV", "UV", [0, 0, 1, 0, 1, 1, 0, 1]))
    fbx.add("Material", "cloth", owner=model, DiffuseColor=(1, 0, 0))
    bone = fbx.add("Model", "bone", "LimbNode", 0, Lcl_Translation=(0, 1, 0))
    cluster = fbx.add("Deformer", "", "Cluster", fbx.add("Deformer", "", "Skin", geometry), body=array("Indexes", [2, 3])
                      + array("Weights", [0.5, 0.5]) + array("Transform", [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1]))
    fbx.link(bone, cluster)
    channel = fbx.add("Deformer", "droop", "BlendShapeChannel", fbx.add("Deformer", "", "BlendShape", geometry))
    fbx.add("Geometry", "droop", "Shape", channel, body=array("Indexes", [1]) + array("Vertices", [0, 0, 2]))
    take = fbx.take("wave")
    fbx.curve(take, bone, "Lcl Rotation", "Z", {0: 0, 1: 90})
    fbx.curve(take, channel, "DeformPercent", "DeformPercent", {0: 0, 1: 50})
    return fbx
