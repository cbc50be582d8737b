' Reads and writes a game's tables for hosts/excel/window.py. A call from Python into Excel is slow and one
' inside Excel is not, so this gathers a click's work into a few calls. No error leaves this module:
' it would stop at a dialog, with Python still waiting.
Option Explicit
Option Private Module

Private Const MOST_SELECTED As Long = 6000
Private loadedAt As String
Private edits As Long

' A game calls this after each edit. Turnsheet's own writing raises no events.
Sub TurnsheetEdited()
    edits = edits + 1
End Sub

' Words that stay the same until the next edit.
Private Function Moment() As String
    If loadedAt = "" Then loadedAt = Now & " " & Timer
    Moment = loadedAt & " " & edits
End Function

' One line of tab-separated fields for the workbook, for each sheet, table and name, and for each part of the selection.
Function TurnsheetSurvey(ByVal bookName As String) As String
    Dim book As Object, sheet As Object, table As Object, report As String, lastRow As Long, named As Object
    On Error GoTo failed
    Set book = Application.Workbooks(bookName)
    report = Join(Array("book", book.FullName, Flag(book.Date1904), Flag(book.ReadOnly), _
        Application.International(xlListSeparator), Moment(), Flag(Application.Calculation = xlCalculationManual)), vbTab)
    For Each sheet In book.Worksheets
        lastRow = sheet.UsedRange.Row + sheet.UsedRange.Rows.Count - 1
        report = report & vbLf & Join(Array("sheet", sheet.Name, CStr(lastRow)), vbTab)
        For Each table In sheet.ListObjects
            report = report & vbLf & Join(Array("table", table.Name, sheet.Name, table.Range.Address, _
                Flag(table.ShowTotals), CStr(lastRow), Flag(sheet.ProtectContents), Flag(AnyFormula(table))), vbTab)
        Next table
    Next sheet
    For Each named In book.Names
        If named.Name Like "Turnsheet_*" Then report = report & NameLine(named)
    Next named
    TurnsheetSurvey = report & RowsMeant(book)
    Exit Function
failed:
    TurnsheetSurvey = "error" & vbTab & Err.Description
End Function

' Cells that a screen has a name for, with the fields of a table. The last says whether one of them is locked, as
' an input is not. There is no line if they have been deleted.
Private Function NameLine(named As Object) As String
    Dim area As Object
    On Error GoTo gone
    Set area = named.RefersToRange
    NameLine = vbLf & Join(Array("name", named.Name, area.Worksheet.Name, area.Address, "0", "0", "0", _
        Flag(AnyLocked(area.Offset(1).Resize(area.Rows.Count - 1)))), vbTab)
gone:
End Function

' Locked is Null if only some cells are.
Private Function AnyLocked(area As Object) As Boolean
    Dim found
    found = area.Locked
    If IsNull(found) Then AnyLocked = True Else AnyLocked = found
End Function

' A cut or a paste can lock one of a screen's inputs, which could then be neither typed in nor written.
Private Sub MendInputs(form As Object, ByVal colour As Long)
    Dim r As Long, entry As Object
    For r = 2 To form.Rows.Count
        Set entry = form.Rows(r)
        If AnyLocked(entry) Then
            form.Worksheet.Unprotect
            entry.UnMerge
            entry.Offset(0, 1).Resize(1, entry.Columns.Count - 1).ClearContents
            entry.Merge
            entry.Locked = False
            entry.NumberFormat = "@"
            entry.Interior.Color = colour
            form.Worksheet.Protect
        End If
    Next r
End Sub

' The values of each line of "sheet, address".
Function TurnsheetRead(ByVal bookName As String, ByVal places As String)
    Dim steps, fields, blocks(), i As Long
    On Error GoTo failed
    steps = Split(places, vbLf)
    ReDim blocks(0 To UBound(steps))
    For i = 0 To UBound(steps)
        fields = Split(steps(i), vbTab)
        blocks(i) = Application.Workbooks(bookName).Worksheets(CStr(fields(0))).Range(fields(1)).Value
    Next i
    TurnsheetRead = blocks
    Exit Function
failed:
    TurnsheetRead = "error" & vbTab & Err.Description
End Function

' For a Mac: "errors", and then "line, row, column, number" for each error value in the lines of "sheet, address".
Function TurnsheetErrors(ByVal bookName As String, ByVal places As String) As String
    Dim steps, fields, i As Long, report As String
    On Error GoTo failed
    steps = Split(places, vbLf)
    report = "errors"
    For i = 0 To UBound(steps)
        fields = Split(steps(i), vbTab)
        report = report & ErrorsIn(Application.Workbooks(bookName).Worksheets(CStr(fields(0))).Range(fields(1)), i)
    Next i
    TurnsheetErrors = report
    Exit Function
failed:
    TurnsheetErrors = "error" & vbTab & Err.Description
End Function

Private Function ErrorsIn(block As Object, ByVal number As Long) As String
    Dim values, r As Long, c As Long, found As String
    If block.Worksheet.Evaluate("SUMPRODUCT(--ISERROR(" & block.Address & "))") = 0 Then Exit Function
    ' One row more, since a single cell would give no array.
    values = block.Resize(block.Rows.Count + 1).Value
    For r = 1 To block.Rows.Count
        For c = 1 To block.Columns.Count
            If IsError(values(r, c)) Then found = found & vbLf & number & vbTab & r & vbTab & c & vbTab & CLng(values(r, c))
        Next c
    Next r
    ErrorsIn = found
End Function

' Resizes the table in each line of "sheet, address, name". A line with no name has a screen's inputs, and their colour.
' Gives "ready", and then for each line of "sheet, address" in places, which of its rows and columns are hidden.
Function TurnsheetPrepare(ByVal bookName As String, ByVal tables As String, ByVal places As String) As String
    Dim book As Object, entry, fields, report As String, settings
    settings = HoldExcel()
    On Error GoTo failed
    Set book = Application.Workbooks(bookName)
    For Each entry In Split(tables, vbLf)
        fields = Split(entry, vbTab)
        If fields(2) = "" Then
            MendInputs book.Worksheets(CStr(fields(0))).Range(fields(1)), CLng(fields(3))
        Else
            Grow book.Worksheets(CStr(fields(0))).ListObjects(CStr(fields(2))), CStr(fields(1))
        End If
    Next entry
    report = "ready"
    For Each entry In Split(places, vbLf)
        fields = Split(entry, vbTab)
        report = report & vbLf & HiddenLines(book.Worksheets(CStr(fields(0))).Range(fields(1)))
    Next entry
    TurnsheetPrepare = report
done:
    ReleaseExcel settings
    Exit Function
failed:
    TurnsheetPrepare = "error" & vbTab & Err.Description
    Resume done
End Function

' Makes the cells at "sheet, address" a table again. They keep their own look.
Function TurnsheetDefine(ByVal bookName As String, ByVal place As String, ByVal tableName As String, ByVal filtered As Boolean) As String
    Dim fields, sheet As Object, table As Object
    On Error GoTo failed
    fields = Split(place, vbTab)
    Set sheet = Application.Workbooks(bookName).Worksheets(CStr(fields(0)))
    Set table = sheet.ListObjects.Add(xlSrcRange, sheet.Range(fields(1)), , xlYes)
    table.Name = tableName
    On Error Resume Next
    table.TableStyle = ""
    table.ShowAutoFilter = filtered
    Exit Function
failed:
    TurnsheetDefine = "error" & vbTab & Err.Description
End Function

' Each step is "sheet, address", followed by its values.
Function TurnsheetWrite(ByVal bookName As String, ByVal steps) As String
    Dim fields, i As Long, settings
    settings = HoldExcel()
    On Error GoTo failed
    For i = LBound(steps) To UBound(steps) Step 2
        fields = Split(steps(i), vbTab)
        Application.Workbooks(bookName).Worksheets(CStr(fields(0))).Range(fields(1)).Value = steps(i + 1)
    Next i
done:
    ReleaseExcel settings
    Exit Function
failed:
    TurnsheetWrite = "error" & vbTab & Err.Description
    Resume done
End Function

' The same for a Mac, which passes no arrays. Steps, rows and cells are separated by the characters 29, 30 and 31.
' A cell is text after an apostrophe, a number after #, true or false as 1 or 0 after ?, or empty.
Function TurnsheetWriteText(ByVal bookName As String, ByVal spelled As String) As String
    Dim parts, steps(), i As Long
    parts = Split(spelled, Chr(29))
    ReDim steps(0 To UBound(parts))
    For i = 0 To UBound(parts) Step 2
        steps(i) = parts(i)
        steps(i + 1) = ValuesIn(CStr(parts(i + 1)))
    Next i
    TurnsheetWriteText = TurnsheetWrite(bookName, steps)
End Function

Private Function ValuesIn(spelled As String)
    Dim entries, fields, values(), r As Long, c As Long
    entries = Split(spelled, Chr(30))
    ReDim values(0 To UBound(entries), 0 To UBound(Split(entries(0), Chr(31))))
    For r = 0 To UBound(entries)
        fields = Split(entries(r), Chr(31))
        For c = 0 To UBound(fields)
            Select Case Left(fields(c), 1)
                Case "'": values(r, c) = fields(c)
                Case "#": values(r, c) = Val(Mid(fields(c), 2))
                Case "?": values(r, c) = (fields(c) = "?1")
                Case Else: values(r, c) = ""
            End Select
        Next c
    Next r
    ValuesIn = values
End Function

' Brings the filters of these sheets and all formulas up to date, also in manual calculation, and saves if asked to.
Function TurnsheetFinish(ByVal bookName As String, ByVal saving As Boolean, ByVal sheetNames As String) As String
    Dim sheetName
    On Error GoTo failed
    If Application.Calculation = xlCalculationManual Then Application.Calculate
    For Each sheetName In Split(sheetNames, vbLf)
        Refilter Application.Workbooks(bookName).Worksheets(CStr(sheetName))
    Next sheetName
    If saving Then Application.Workbooks(bookName).Save
    Exit Function
failed:
    TurnsheetFinish = "error" & vbTab & Err.Description
End Function

' For 'turnsheet doctor --excel': shows only the rows of a table that hold this text in this column.
Function TurnsheetFilter(ByVal bookName As String, ByVal place As String, ByVal field As Long, ByVal wanted As String) As String
    Dim fields
    On Error GoTo failed
    fields = Split(place, vbTab)
    Application.Workbooks(bookName).Worksheets(CStr(fields(0))).ListObjects(CStr(fields(1))).Range.AutoFilter field, wanted
    Exit Function
failed:
    TurnsheetFilter = "error" & vbTab & Err.Description
End Function

' Excel's settings change only inside one call, so a Python that dies cannot leave them changed.
Private Function HoldExcel()
    HoldExcel = Array(Application.Calculation, Application.EnableEvents, Application.ScreenUpdating)
    On Error Resume Next
    Application.Calculation = xlCalculationManual
    Application.EnableEvents = False
    Application.ScreenUpdating = False
End Function

Private Sub ReleaseExcel(settings)
    On Error Resume Next
    Application.Calculation = settings(0)
    Application.EnableEvents = settings(1)
    Application.ScreenUpdating = settings(2)
End Sub

Private Sub Grow(table As Object, grown As String)
    Dim before As Long, c As Long, target As Object, chosen As Object
    Set target = table.Parent.Range(grown)
    before = table.Range.Rows.Count
    If target.Rows.Count <= before Then Exit Sub
    table.Resize target
    For c = 1 To target.Columns.Count
        target.Cells(before + 1, c).Resize(target.Rows.Count - before, 1).NumberFormat = target.Cells(before, c).NumberFormat
    Next c
    ' The rest of the look is not worth failing a click for.
    On Error Resume Next
    Set chosen = Selection
    target.Rows(before).AutoFill target.Rows(before).Resize(target.Rows.Count - before + 1), xlFillFormats
    ' AutoFill selects what it has filled, and the next button would take that for the player's choice.
    If chosen.Worksheet.Name = table.Parent.Name Then chosen.Select
End Sub

Private Function HiddenLines(block As Object) As String
    Dim sheet As Object, i As Long, found As String
    Set sheet = block.Worksheet
    For i = block.Row To block.Row + block.Rows.Count - 1
        found = found & Flag(sheet.Rows(i).Hidden)
    Next i
    found = found & vbTab
    For i = block.Column To block.Column + block.Columns.Count - 1
        found = found & Flag(sheet.Columns(i).Hidden)
    Next i
    HiddenLines = found
End Function

' A filter that is out of date is not worth failing a click for.
Private Sub Refilter(sheet As Object)
    Dim table As Object
    On Error Resume Next
    For Each table In sheet.ListObjects
        If IsFiltered(table) Then table.AutoFilter.ApplyFilter
    Next table
End Sub

Private Function IsFiltered(table As Object) As Boolean
    If table.ShowAutoFilter Then IsFiltered = table.AutoFilter.FilterMode
End Function

' HasFormula is Null if only some cells have one.
Private Function AnyFormula(table As Object) As Boolean
    Dim found
    found = table.Range.HasFormula
    If IsNull(found) Then AnyFormula = True Else AnyFormula = found
End Function

Function SelectedRows(book As Object) As String
    Dim area As Object, sheet As Object, r As Long, lastRow As Long, found As String
    If ActiveWorkbook Is Nothing Then Exit Function
    If ActiveWorkbook.Name <> book.Name Or TypeName(Selection) <> "Range" Then Exit Function
    Set sheet = Selection.Worksheet
    lastRow = sheet.UsedRange.Row + sheet.UsedRange.Rows.Count - 1
    If lastRow > MOST_SELECTED Then lastRow = MOST_SELECTED
    For Each area In Selection.Areas
        found = found & vbLf & Join(Array("rows", sheet.Name, CStr(area.Column), CStr(area.Column + area.Columns.Count - 1)), vbTab)
        For r = area.Row To area.Row + area.Rows.Count - 1
            If r > lastRow Then Exit For
            If Not sheet.Rows(r).Hidden Then found = found & vbTab & r
        Next r
    Next area
    SelectedRows = found
End Function

' CStr(True) is in the language of Excel.
Private Function Flag(ByVal value As Boolean) As String
    Flag = IIf(value, "1", "0")
End Function
