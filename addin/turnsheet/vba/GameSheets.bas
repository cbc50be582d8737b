' What the sheets do by themselves: scroll, and tell Turnsheet of a row that is selected. None of it makes a move.
Option Explicit
Option Private Module

Private Const ROWS_IN_SIGHT As Long = 18
Private lastLogRow As Long

' A table's top, left, bottom and right, counted from 1, if it is on the sheet in front. Otherwise Empty.
Private Function InFront(tableName)
    Dim area As Object
    On Error GoTo elsewhere
    If InCalc() Then
        InFront = CalcInFront(CStr(tableName))
    Else
        Set area = ActiveSheet.ListObjects(tableName).Range
        InFront = CornersOf(area)
    End If
elsewhere:
End Function

' The same for the cells that a screen has a name for.
Private Function NamedInFront(rangeName)
    Dim area As Object
    On Error GoTo elsewhere
    If InCalc() Then
        NamedInFront = CalcNamedInFront(CStr(rangeName))
    Else
        Set area = ThisWorkbook.Names(rangeName).RefersToRange
        If area.Worksheet.Name <> ActiveSheet.Name Then Exit Function
        NamedInFront = CornersOf(area)
    End If
elsewhere:
End Function

Private Function CornersOf(area As Object)
    CornersOf = Array(area.Row, area.Column, area.Row + area.Rows.Count - 1, area.Column + area.Columns.Count - 1)
End Function

Private Sub ScrollTo(ByVal topRow As Long, ByVal leftColumn As Long)
    If InCalc() Then
        CalcScroll topRow, leftColumn
    Else
        ActiveWindow.ScrollRow = topRow
        If leftColumn > 0 Then ActiveWindow.ScrollColumn = leftColumn
    End If
End Sub

' With the table's title and caption, which stand above it.
Sub ShowTable(tableName As String)
    Dim area
    area = InFront(tableName)
    If IsArray(area) Then ScrollTo IIf(area(0) > 12, area(0) - 3, 1), area(1)
End Sub

Sub BackToTheTop()
    On Error Resume Next ' the click may have closed this workbook
    If ActiveSheet.ProtectContents Then ScrollTo 1, 0
End Sub

' The first cell of a screen's form, which is under the top of its name.
Sub CursorTo(formName As String)
    Dim area
    On Error Resume Next
    area = NamedInFront(formName)
    If Not IsArray(area) Then Exit Sub
    ActiveSheet.Cells(area(0) + 1, area(1)).Select
    If InCalc() Then CalcKeepOnlyTheCursor
End Sub

' The Log opens at the latest click. It stays where the player has scrolled it, until it has more to show.
Sub TurnsheetSheetShown()
    Dim area
    area = InFront("Events")
    If Not IsArray(area) Then Exit Sub
    If area(2) <> lastLogRow Then ScrollTo IIf(area(2) - ROWS_IN_SIGHT > area(0), area(2) - ROWS_IN_SIGHT, area(0) + 1), 0
    lastLogRow = area(2)
End Sub

' The list that the cursor is in, as InFront gives it, or Empty.
Private Function ListWithCursor()
    Dim listName, area, cursor
    On Error GoTo noCell
    For Each listName In ListsToPickFrom()
        area = NamedInFront(listName)
        If IsArray(area) Then
            If IsEmpty(cursor) Then cursor = Array(ActiveCell.Row, ActiveCell.Column)
            If cursor(0) > area(0) And cursor(0) <= area(2) And cursor(1) >= area(1) And cursor(1) <= area(3) Then ListWithCursor = area
        End If
    Next listName
noCell:
End Function

' A double click on a screen would only bring up the program's message that the cell is protected.
Function TurnsheetIsLocked(target) As Boolean
    On Error Resume Next
    If target.Worksheet.ProtectContents Then TurnsheetIsLocked = target.Cells(1, 1).Locked
End Function

Sub TurnsheetSelected()
    CalcHoldKeys
    If Not IsArray(ListWithCursor()) Then Exit Sub
    If InCalc() Then
        CalcLook
    ElseIf HasAddIn() Then
        On Error Resume Next ' or VBA would stop at a dialog at each key
        SendClick "look"
    End If
End Sub

' Until the player edits a sheet, a pick need not read the workbook. Calc's bridge hears of an edit by itself.
Sub TurnsheetChanged()
    CalcHoldKeys
    If InCalc() Then Exit Sub
    On Error Resume Next
    If HasAddIn() Then Application.Run AddInMacro("TurnsheetEdited")
End Sub

' A move can change the row under the cursor, and a click on the selected cell would not be noticed.
Sub LeaveTheLists()
    Dim area
    area = ListWithCursor()
    If IsArray(area) Then ActiveSheet.Cells(area(0), 1).Select
End Sub
