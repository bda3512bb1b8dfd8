@tool
extends EditorImportPlugin
## Imports a file from the `sunder cook` command as a SunderAsset.


func _get_importer_name() -> String:
	return "sunder.asset"


func _get_visible_name() -> String:
	return "Sunder Asset"


func _get_recognized_extensions() -> PackedStringArray:
	return ["sunder"]


func _get_save_extension() -> String:
	return "res"


func _get_resource_type() -> String:
	return "SunderAsset"


func _get_import_options(_path: String, _preset: int) -> Array[Dictionary]:
	return []


func _import(
	source: String, target: String, _options: Dictionary, _variants: Array[String], _generated: Array[String]
) -> Error:
	var asset: SunderAsset = SunderAsset.new()
	asset.data = FileAccess.get_file_as_bytes(source)
	if asset.data.is_empty():
		return ERR_FILE_CANT_READ
	return ResourceSaver.save(asset, target + ".res", ResourceSaver.FLAG_COMPRESS)
