// Makes a prefab with an LODGroup and colliders from a glTF file built with `--target unity`.
// It has not been run in Unity. docs/engines.md describes the layout that it relies on.
using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;
using UnityEditor;
using UnityEngine;

public static class TenonPrefab
{
    [MenuItem("Assets/Tenon/Make Prefab")]
    static void MakeSelected()
    {
        foreach (GameObject model in Selection.GetFiltered<GameObject>(SelectionMode.Assets))
        {
            string path = AssetDatabase.GetAssetPath(model);
            if (Regex.IsMatch(path, @"\.gl(b|tf)$", RegexOptions.IgnoreCase))
                Make(model, path);
        }
    }

    // A variant of the model, so that it follows the meshes when the file is built again.
    static void Make(GameObject model, string path)
    {
        var instance = (GameObject)PrefabUtility.InstantiatePrefab(model);
        try
        {
            foreach (Match group in FindLevels(path))
                AddLevels(instance, Regex.Unescape(group.Groups[1].Value), ReadShares(group.Groups[2].Value));
            foreach (MeshFilter shape in instance.GetComponentsInChildren<MeshFilter>(true))
                if (shape.transform.parent && shape.transform.parent.name.EndsWith("_Collider"))
                    AddCollider(shape);
            string prefab = AssetDatabase.GenerateUniqueAssetPath(Path.ChangeExtension(path, "prefab"));
            PrefabUtility.SaveAsPrefabAsset(instance, prefab);
        }
        finally
        {
            UnityEngine.Object.DestroyImmediate(instance);
        }
    }

    // Each LOD0's name, and the share of the screen's height down to which each of its levels is
    // shown. Importers drop extras. A model that moves has levels for each mesh.
    static MatchCollection FindLevels(string path)
    {
        byte[] file = File.ReadAllBytes(path);
        bool binary = Encoding.ASCII.GetString(file, 0, 4) == "glTF";
        string json = binary
            ? Encoding.UTF8.GetString(file, 20, BitConverter.ToInt32(file, 12))
            : Encoding.UTF8.GetString(file);
        return Regex.Matches(json,
            @"""name"":""((?:[^""\\]|\\.)*_LOD0)""(?:(?!""name"":).)*?""MSFT_screencoverage"":\[([^\]]*)\]");
    }

    static float[] ReadShares(string list)
    {
        return list.Split(',').Select(number => float.Parse(number, CultureInfo.InvariantCulture)).ToArray();
    }

    static void AddLevels(GameObject instance, string name, float[] coverage)
    {
        Transform first = instance.GetComponentsInChildren<Transform>(true)
            .FirstOrDefault(node => node.name == name);
        if (!first || !first.parent)
            return;
        string stem = first.name.Substring(0, first.name.Length - 1);
        LOD[] levels = coverage.Select((share, level) => new LOD(share,
            first.parent.Cast<Transform>()
                .Where(node => node.name == stem + level)
                .SelectMany(node => node.GetComponentsInChildren<Renderer>(true))
                .ToArray())).ToArray();
        Transform holder = first.parent.GetComponent<LODGroup>() ? first : first.parent;
        LODGroup group = holder.gameObject.AddComponent<LODGroup>();
        group.SetLODs(levels);
        group.RecalculateBounds();

        // The shares are of the diagonal, where Unity measures the longest side.
        Bounds bounds = levels[0].renderers[0].bounds;
        foreach (Renderer renderer in levels[0].renderers)
            bounds.Encapsulate(renderer.bounds);
        group.size = bounds.size.magnitude;
    }

    // Each shape is a mesh about its node's origin, and a capsule lies along Y.
    static void AddCollider(MeshFilter shape)
    {
        GameObject node = shape.gameObject;
        Vector3 size = shape.sharedMesh.bounds.size;
        switch (Regex.Match(node.name, @"_([A-Za-z]+)[_\d]+$").Groups[1].Value)
        {
            case "Box":
                node.AddComponent<BoxCollider>().size = size;
                break;
            case "Sphere":
                node.AddComponent<SphereCollider>().radius = size.x / 2;
                break;
            case "Capsule":
                CapsuleCollider capsule = node.AddComponent<CapsuleCollider>();
                capsule.direction = 1;
                capsule.radius = size.x / 2;
                capsule.height = size.y;
                break;
            case "Mesh":
                node.AddComponent<MeshCollider>().sharedMesh = shape.sharedMesh;
                break;
            default:
                MeshCollider hull = node.AddComponent<MeshCollider>();
                hull.sharedMesh = shape.sharedMesh;
                hull.convex = true;
                break;
        }
        Renderer renderer = node.GetComponent<Renderer>();
        renderer.enabled = false;
        PrefabUtility.RecordPrefabInstancePropertyModifications(renderer);
    }
}
